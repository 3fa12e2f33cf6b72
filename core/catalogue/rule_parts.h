/* A rule as a conjunction of small parts, so that its genes can be taken apart. */
#pragma once

#include "core/catalogue/rule.h"

/* Rules that all hold just where this one does. A gene has at most one HS_RULE_PAIRS among them,
 * those come first, and the others ask nothing that those settle. A rule found never to hold is one
 * HS_RULE_FALSE. */
GPtrArray *hs_rule_parts(const hs_rule_t *self);

/* Those parts joined by `and`. Takes the rule. */
hs_rule_t *hs_rule_simplify(hs_rule_t *self);
