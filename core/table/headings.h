/* What a column's heading says that it holds. */
#pragma once

#include "core/table/table.h"

/* Sets the role and genes that the words mean; HS_COLUMN_OTHER if none. */
void hs_read_heading(const hs_catalogue_t *catalogue, const char *words, hs_table_column_t *column);

/* Such as "Parents" or "Out of". */
bool hs_heading_is_of_parents(const char *heading);

typedef enum { HS_NUMBERS_UNKNOWN, HS_NUMBERS_MAY_COUNT, HS_NUMBERS_MEASURE } hs_numbers_t;

/* What numbers under an unknown heading are likely to be. */
hs_numbers_t hs_heading_numbers(const char *heading);
