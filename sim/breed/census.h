/* Counting a batch's latest generation, and adding it to the totals. */
#pragma once

#include "sim/breed/scratch.h"

/* Adds the replicates' headcounts and ledgers. */
void hs_sum_herd(const hs_batch_t *batch, const hs_headcount_t *heads, uint64_t *ledgers,
                 hs_herd_sum_t *sum);
void hs_take_census(hs_batch_t *batch, hs_totals_t totals);
void hs_watch_goal(hs_batch_t *batch, hs_totals_t totals);
