/* All that the program prints goes through here, so that nothing runs into the progress bar. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* False, with errno set, if the text could not be written. */
bool hs_write(FILE *stream, const char *text, size_t length);
void hs_print(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The columns of the terminal, or `otherwise` if the stream is none or does not say. */
int hs_terminal_width(FILE *stream, int otherwise);
