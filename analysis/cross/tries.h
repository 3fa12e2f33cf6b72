/* How many foals a couple needs for the one that is wanted. */
#pragma once

#include "analysis/answer.h"
#include "analysis/cross/parents.h"

/* `share` is the rule's among the living foals of all such couples. */
void hs_describe_foals_needed(const hs_mating_t *mating, const hs_rule_t *rule, double share,
                              hs_answer_t *answer);
