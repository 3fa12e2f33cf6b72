/* Holds the roles that a table's headings give against what its cells hold. */
#pragma once

#include "core/table/layout.h"

/* Settles the doubtful roles, and fails if a column that would not be read could change the answer.
 */
bool hs_check_contents(hs_table_layout_t *layout, GError **error);

/* What becomes of an unread column that holds pairs, the odd result, or numbers. */
bool hs_fail_on_pairs(const hs_table_layout_t *layout, size_t place, const char *cell,
                      GError **error);
void hs_warn_of_result(const hs_table_layout_t *layout, size_t place, const char *cell);
bool hs_check_numbers(const hs_table_layout_t *layout, size_t place, GError **error);

/* Under a heading such as N, "about 45" is one too. */
bool hs_is_number_cell(const hs_table_column_t *column, const char *cell);

/* Whether it is a pair of some gene, known or not, or a spelling of a horse. */
bool hs_looks_like_pairs(const hs_catalogue_t *catalogue, const char *cell);
