/* A herd's latest generation, in runs of rows that the kernel can evaluate. */
#pragma once

#include "sim/breed/scratch.h"

size_t hs_count_spans(const hs_batch_t *batch, size_t herd);
hs_span_t hs_span_at(const hs_batch_t *batch, size_t herd, size_t index, uint32_t *first_rep);
/* Adds what the circuit counts to counts[row * batch size + replicate]. */
void hs_count_herd(hs_batch_t *batch, size_t herd, const hs_circuit_t *circuit, size_t num_rows,
                   uint32_t *counts);
