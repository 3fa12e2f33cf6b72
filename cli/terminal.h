/* All that the program prints goes through here, so that nothing runs into the progress bar and no
 * control character reaches a terminal. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* For data, which a file or pipe gets as it is. False, with errno set, if it cannot be written. */
bool hs_write(FILE *stream, const char *text, size_t length);
/* For messages, which a pipe may well bring to a terminal, as mpirun does. */
void hs_print(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);
