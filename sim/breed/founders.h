/* Founders and fresh stock that are drawn from a pool. */
#pragma once

#include "sim/breed/scratch.h"

/* Gives each of the worker's tries a strain and its pairs. */
void hs_draw_founders(const hs_batch_t *batch, hs_worker_t *worker);

/* The listed founder of a try, before its eyes are made. One that is partly known is drawn, the
 * same every time, and its strain is returned; otherwise NULL. */
const hs_strain_t *hs_listed_founder(const hs_tile_t *tile, size_t i, hs_horse_t *horse);
