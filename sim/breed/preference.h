/* Soft selection: which parents are passed over, and which are drawn more often. */
#pragma once

#include "sim/breed/streams.h"

/* Fills in the `matches` or `scores` of every horse that may be a parent. */
void hs_rate_parents(hs_batch_t *batch);
/* Truncation selection. */
void hs_keep_best(const hs_batch_t *batch, hs_breeders_t *breeders, int side,
                  hs_bulk_random_t *random);
/* By `prefer`, of the parent in that row. */
double hs_preference_weight(const hs_batch_t *batch, uint32_t row);
void hs_drop_weightless(const hs_batch_t *batch, hs_breeders_t *breeders, int side);
void hs_sort_by_weight(const hs_batch_t *batch, hs_rep_state_t *state, int side);
