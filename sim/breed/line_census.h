/* Counting a herd's bloodlines: body numbers, bay spread, hues and descent. */
#pragma once

#include "sim/breed/spans.h"

/* Scratch space, which the batch owns. */
hs_line_census_t *hs_line_census_new(const hs_batch_t *batch);

/* One herd at a time: start, measure every span, and finish. */
void hs_start_line_census(const hs_batch_t *batch, size_t herd);
hs_span_visit_t hs_measure_lines;
void hs_finish_line_census(const hs_batch_t *batch, size_t herd, hs_line_sum_t *sum);

/* Whether the census has left the herd's `scores` as the regime needs them. If not, the caller is
 * taken to write its own over them. */
bool hs_census_has_scores(const hs_batch_t *batch, size_t herd, const hs_regime_t *regime);
