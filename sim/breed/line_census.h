/* Counting a herd's bloodlines: body numbers, bay spread, hues and descent. */
#pragma once

#include "sim/breed/scratch.h"

/* Scratch space, which the batch owns. */
hs_line_census_t *hs_line_census_new(const hs_batch_t *batch);

void hs_count_lines(hs_batch_t *batch, size_t herd, hs_line_sum_t *sum);
