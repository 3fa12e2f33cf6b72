/* What changes a gamete after the coins have fallen: carrots and mutation. */
#pragma once

#include "sim/breed/scratch.h"

/* `fed` has a bit for each of the herd's feedings. This takes the lowest off. */
const hs_carrots_t *hs_next_carrots(const hs_herd_t *herd, uint32_t *fed);
hs_transmission_bias_t hs_fed_bias(const hs_herd_t *herd, uint32_t fed);
hs_transmission_bias_t hs_sire_bias(const hs_batch_t *batch, const hs_tile_t *tile, size_t i);
/* A sire's carrot may decide the foal's sex. */
void hs_steer_sex(const hs_batch_t *batch, hs_tile_t *tile);
void hs_apply_carrots(const hs_batch_t *batch, hs_tile_t *tile);
void hs_mutate(hs_tile_t *tile);
