/* The man page and the shell completion, written from the table of commands. */
#pragma once

#include "cli/command.h"

#define HS_PURPOSE "tells you what a Horse Genetics breed will do once it is let loose"
#define HS_EXIT_STATUSES "0 done, 1 a check failed, 2 bad input, 3 a fault of the machine"

/* `commands` is NULL-ended. */
void hs_show_man_page(const hs_command_t *const *commands);
/* For bash. */
void hs_show_completion(const hs_command_t *const *commands);
