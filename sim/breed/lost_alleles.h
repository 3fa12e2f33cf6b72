/* The replicates that lack each allele, for the timeline. */
#pragma once

#include "sim/breed/scratch.h"

/* Adds, for each allele, the living replicates whose latest generation lacks it, and its fixations
 * as hs_step_losses lays them out. */
void hs_count_lost_alleles(hs_batch_t *batch, size_t herd, uint64_t *losses);
