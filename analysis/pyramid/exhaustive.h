/* The best plan of all, by branch and bound over the sets of horses that one could own. */
#pragma once

#include "analysis/pyramid/policy.h"

/* NULL if that takes over `most_work`. A policy without steps if the wish cannot be reached. The
 * founders, hs_plan_horse_t, do not fulfil it yet. */
hs_policy_t *hs_search_exhaustively(const hs_makeups_t *makeups, const GArray *founders,
                                    uint64_t most_work);
