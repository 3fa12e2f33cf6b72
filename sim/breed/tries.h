/* The life of a tile of tries, from random words to results. */
#pragma once

#include "sim/breed/scratch.h"

/* Makes and judges a tile of founders or foals. */
void hs_make_tries(const hs_batch_t *batch, hs_worker_t *worker);
