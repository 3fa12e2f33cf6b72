/* The files of genetics programs, which cannot be read as a table but can be named. */
#pragma once

#include "core/error.h"

/* Whether a row of known genes was found. A narrow one may be STRUCTURE's row of loci. */
typedef enum { HS_NO_HEADER, HS_NARROW_HEADER, HS_WHOLE_HEADER } hs_header_found_t;

/* For a file that could not be read as a table: if it is in such a format, puts an error that says
 * so in place of `error`. `text` is NULL if the file is not text. */
void hs_explain_foreign_format(const char *text, const char *path, hs_header_found_t header,
                               GError **error);
