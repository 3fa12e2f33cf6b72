/* Filling a herd's open places: every place gets a try, then those whose horse was lost or sold get
 * another, until none is left or the herd fails. */
#pragma once

#include "sim/breed/scratch.h"

/* Fills the open places of the active replicates. */
void hs_fill_herd(hs_batch_t *batch);
/* Fresh tries that fill nothing, for the active replicates' `sample_kept` and `sample_tried`. */
void hs_sample_keep_rates(const hs_batch_t *batch, uint32_t failed_segment);
