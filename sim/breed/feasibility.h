/* Telling a herd that cannot be filled from one that is only hard to fill. */
#pragma once

#include "sim/breed/scratch.h"

/* False if no couple can have a foal that lives and is kept, of a sex that is needed.
 * Unless `thorough`, it only looks at the alleles that all sires and all dams hold between them. */
bool hs_can_fill(const hs_batch_t *batch, uint32_t rep, bool thorough);
