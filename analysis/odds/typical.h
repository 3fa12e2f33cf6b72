/* One horse to stand for a kind of horse, however rare the kind is. */
#pragma once

#include "analysis/odds/exact.h"

/* Gene by gene, the commonest pair with which the rule can still hold. Its eyes are not yet
 * overwritten. False if no horse of these odds can match. */
bool hs_typical_horse(hs_odds_t *odds, const hs_rule_t *rule, hs_horse_t *horse);
