/* What changes a gamete after segregation: carrots and mutation. */
#pragma once

#include "sim/breed/scratch.h"

hs_transmission_bias_t hs_sire_bias(const hs_batch_t *batch, const hs_tile_t *tile, size_t i);
/* A sire's carrot may decide the foal's sex. */
void hs_apply_sex_bias(const hs_batch_t *batch, hs_tile_t *tile);
void hs_apply_carrots(const hs_batch_t *batch, hs_tile_t *tile);
void hs_mutate(hs_tile_t *tile);
