/* The breeders of one herd: its own horses, less those passed over, with migrants among them,
 * coupled and fed. */
#pragma once

#include "sim/breed/scratch.h"

void hs_choose_breeders(const hs_batch_t *batch, uint32_t rep);
