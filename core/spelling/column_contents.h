/* Holds the roles that a table's headings give against what its cells hold. */
#pragma once

#include "core/spelling/horse_columns.h"

/* Settles the doubtful roles, and fails if a column that would not be read could change the answer.
 */
bool hs_check_contents(hs_layout_t *layout, GError **error);

/* The same for the first cell of a column that was empty in the layout's rows. */
bool hs_check_late_cell(const hs_layout_t *layout, size_t place, const char *cell, GError **error);

/* Whether it is a pair of some gene, known or not, or a spelling of a horse. */
bool hs_looks_like_pairs(const hs_catalogue_t *catalogue, const char *cell);
