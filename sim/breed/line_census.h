/* Counting a herd's bloodlines: body numbers, bay spread, hues and descent. */
#pragma once

#include "sim/breed/scratch.h"

void hs_count_lines(hs_batch_t *batch, size_t herd, hs_line_sum_t *sum);
