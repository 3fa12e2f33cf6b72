/* A good plan for a wish that is too large to search exhaustively. */
#pragma once

#include "analysis/pyramid/policy.h"

/* NULL if it finds none. The founders, hs_plan_horse_t, do not fulfil the wish yet. */
hs_policy_t *hs_search_pruned(const hs_makeups_t *makeups, const GArray *founders,
                              hs_progress_t *progress);
