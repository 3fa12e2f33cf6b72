/* What the last generation shows that no founder could. */
#pragma once

#include "analysis/summary/looks.h"

/* Colours, shades, markings and disorders as hs_herd_look_t, the commonest first. A disorder has no
 * facet. */
GArray *hs_view_new_looks(const hs_herd_view_t *view);
/* A headline; and in `tables`, a table of them all if it names only some. */
void hs_describe_new_looks(const hs_herd_view_t *view, bool in_doubt, hs_answer_t *answer,
                           hs_answer_t *tables);
