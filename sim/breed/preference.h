/* Soft selection: which parents are passed over, and which are drawn more often. */
#pragma once

#include "sim/breed/streams.h"

void hs_rate_parents(hs_batch_t *batch);
void hs_keep_best(const hs_batch_t *batch, hs_breeders_t *breeders, int side,
                  hs_bulk_random_t *bulk);
void hs_drop_weightless(const hs_batch_t *batch, hs_breeders_t *breeders, int side);
void hs_sort_into_tiers(const hs_batch_t *batch, hs_member_t *part, int side);
