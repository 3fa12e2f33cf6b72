/* Founders and fresh stock that are drawn from a pool. */
#pragma once

#include "sim/breed/scratch.h"

/* Gives each of the worker's tries a strain and its pairs. */
void hs_draw_founders(const hs_batch_t *batch, hs_worker_t *worker);

/* The strain that a try was drawn from; NULL for a listed founder that is fully known. */
const hs_strain_t *hs_founder_strain(const hs_tile_t *tile, size_t i);
