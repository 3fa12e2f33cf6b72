/* Twins: the second takes its replicate's next try that can be of its sex, with the first one's
 * parents. */
#pragma once

#include "sim/breed/scratch.h"

void hs_conceive_twins(const hs_batch_t *batch, hs_worker_t *worker);
void hs_deliver_twins(const hs_batch_t *batch, hs_worker_t *worker);
