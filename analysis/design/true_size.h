/* Making a breed's foals the size of its founders. */
#pragma once

#include "analysis/breed/assessment.h"

/* If the size gene gives off-size foals, gives the breed the nearest size that lasts, and says what
 * that is, in full in `answer` and as an item in `settings`. Where dwarfs are born, adds a target
 * of none to `targets`, an array of hs_target_t. `assessment` is that of `breed`, and `locked` is
 * by gene index. */
bool hs_make_size_last(hs_node_t *breed, const hs_assessment_t *assessment, const bool *locked,
                       GArray *targets, hs_answer_t *settings, hs_answer_t *answer, GError **error);
