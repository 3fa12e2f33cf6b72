/* The couples that two partly known parents may be. Each holds its pairs for life, so its chance of
 * a wanted foal is the same every time, and is not the average over all such couples. */
#pragma once

#include "analysis/cross/parents.h"

/* `horses` are the dam and the sire, whose hidden pairs are set only where they bear on the rule.
 * `chance` is the share of their living foals that it holds for. */
typedef void hs_couple_visitor_t(const hs_horse_t *const horses[2], double weight, double chance,
                                 void *data);

/* Visits each couple, the dam changing slowest, with weights that add up to 1. Where there are too
 * many it visits a fair sample, whose weights add up to about 1, and returns false; each
 * `replicate` is another such sample. The rule's chance among the mating's foals must have been
 * worked out. */
bool hs_each_couple(const hs_mating_t *mating, const hs_rule_t *rule, uint64_t replicate,
                    hs_couple_visitor_t *visit, void *data);
