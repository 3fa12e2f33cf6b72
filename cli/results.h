/* Opening the results file that a command is given. */
#pragma once

#include "cli/command.h"
#include "sim/results/results.h"

/* As hs_results_load. A file without a checksum is first tried in a process of its own, and gets a
 * warning if it once had one. */
hs_results_t *hs_cli_open_results(hs_cli_t *cli, const char *path, GError **error);
