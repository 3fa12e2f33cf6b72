/* Refuses a table in which a column that is not read could change the answer. The same check is
 * made of a sample of the first rows, to fail early, and of all rows. */
#pragma once

#include "core/table/table.h"

/* Its error starts with the header's line. */
bool hs_check_unread_sample(const hs_table_layout_t *layout, GError **error);

/* An array with a survey of each such column, all empty. Borrows the layout. */
GArray *hs_surveys_new(const hs_table_layout_t *layout);
void hs_surveys_add_row(GArray *surveys, const hs_csv_row_t *row);
/* After the last row. The error starts with the line of the first cell at fault. */
bool hs_surveys_check(const GArray *surveys, GError **error);
