/* A CSV file of horses: a column for each gene, one of codes, or a test and its result to each row;
 * and perhaps a sex, a name, a count and parents. */
#pragma once

#include "core/table/table.h"

/* Returns the table's columns, as hs_table_column_t. A table without horses is an error. */
GArray *hs_horse_table_read(const hs_horse_table_t *table, hs_horse_visit_t visit, void *data,
                            GError **error);
