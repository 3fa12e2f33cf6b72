/* A share with all its digits, some ten times as fast as printf gives them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Writes what "%.15g" would, or "%.17g" if that does not read back as the same number. False, with
 * nothing written, unless the share is below 1 and above a millionth. */
bool hs_share_digits(char text[G_ASCII_DTOSTR_BUF_SIZE], double share);
