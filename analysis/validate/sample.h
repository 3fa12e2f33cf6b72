/* Founders from the fast engine, tested against the exact table. */
#pragma once

#include "analysis/validate/review.h"
#include "analysis/validate/validate.h"

/* Fills the map `check`. When `brief`, only a failure is described. */
bool hs_review_sample(const hs_review_t *self, const hs_validate_request_t *options, bool brief,
                      hs_progress_t *progress, hs_answer_t *answer, hs_node_t *check, bool *passed,
                      GError **error);
