/* One generation of a batch: who stays, who breeds, and what came of it. */
#pragma once

#include "sim/breed/batch.h"

/* Makes the next generation, and adds it to the totals if it is recorded. */
void hs_batch_advance(hs_batch_t *self, hs_totals_t totals);
