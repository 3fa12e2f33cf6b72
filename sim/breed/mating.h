/* Drawing each try's sire and dam from the breeding stock. */
#pragma once

#include "sim/breed/scratch.h"

void hs_pick_parents(const hs_batch_t *batch, hs_tile_t *tile);
