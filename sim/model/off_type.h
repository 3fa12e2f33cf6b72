/* Which of a scenario's horses are off-type. */
#pragma once

#include "core/pool/off_type.h"
#include "sim/model/memo.h"

/* As hs_unlike_founders, for the founders of all its herds. Fresh stock are no founders. The rule
 * is the memo's. */
const hs_rule_t *hs_scenario_off_type(const hs_scenario_t *scenario, hs_memo_page_t *living);
