/* Weights that look mistyped. The game takes any total, so it never objects. */
#pragma once

#include "analysis/validate/review.h"

bool hs_weights_are_percentages(const hs_node_t *pool);
/* Of one gene's list of pairs. `usual_total` is whether most of the file's other lists add up to
 * 100. */
void hs_review_weights(hs_review_t *self, const hs_node_t *pool, bool usual_total);
