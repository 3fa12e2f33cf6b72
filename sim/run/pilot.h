/* How many tries a `catch` or `keep` will cost, found by breeding small copies of the herds. It
 * depends on the scenario alone: not on the seed, nor on the machine. */
#pragma once

#include "sim/model/memo.h"

/* In one generation of one replicate, beyond the first try at each place. */
typedef struct {
    double founders, foals;
} hs_retries_t;

/* An hs_retries_t for each of the first generations, and one more that stands for each of the rest.
 * They are all 0 if no horse is ever rejected. */
GArray *hs_pilot(const hs_scenario_t *scenario, hs_memo_t *memo);

/* Over all generations. */
double hs_total_retries(const GArray *retries, uint32_t generations);
