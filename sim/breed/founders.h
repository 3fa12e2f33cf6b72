/* Founders and fresh stock that are drawn from a pool. */
#pragma once

#include "sim/breed/scratch.h"

/* Gives each of the worker's tries a strain and its pairs. */
void hs_draw_founders(const hs_batch_t *batch, hs_worker_t *worker);

/* Draws the listed founder of a try, the same every time, and returns its strain. NULL for one that
 * is fully known. */
const hs_strain_t *hs_draw_partly_known(const hs_tile_t *tile, size_t i, hs_horse_t *horse);
