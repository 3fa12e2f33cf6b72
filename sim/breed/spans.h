/* A herd's latest generation, in runs of rows that the kernel can evaluate. */
#pragma once

#include "sim/breed/scratch.h"

size_t hs_count_spans(const hs_batch_t *batch, size_t herd);
hs_span_t hs_span_at(const hs_batch_t *batch, size_t herd, size_t index, uint32_t *first_rep);

static inline size_t
hs_span_first_row(const hs_batch_t *batch, const hs_span_t *span)
{
    return (size_t) (span->rows - batch->rows) / batch->model->genome.stride;
}

/* More work on a span, while its rows are near. The worker's number is `thread`. */
typedef void hs_span_visit_t(const hs_batch_t *batch, size_t herd, size_t index, size_t thread);
/* Adds what the circuit counts to counts[row * batch size + replicate]. `visit` may be NULL. It
 * meets a thread's spans last to first. */
void hs_count_herd(hs_batch_t *batch, size_t herd, const hs_circuit_t *circuit, size_t num_rows,
                   uint32_t *counts, hs_span_visit_t *visit);
