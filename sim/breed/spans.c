#include "sim/breed/spans.h"

#include <omp.h>

static size_t
spans_in_group(const hs_batch_t *batch, size_t herd)
{
    return (((size_t) batch->sizes[herd] << batch->model->lane_shift) + HS_TILE - 1) / HS_TILE;
}

size_t
hs_count_spans(const hs_batch_t *batch, size_t herd)
{
    unsigned shift = batch->model->lane_shift;
    return spans_in_group(batch, herd) * ((batch->num_reps + (1U << shift) - 1) >> shift);
}

/* The bits of a lane that stand for the herd's first `places`. */
static hs_word_t
lane_bits(int64_t places, size_t first_row, size_t lane, unsigned lane_shift)
{
    int64_t rows = (places << lane_shift) - (int64_t) (first_row + lane);
    int64_t bits = (rows + HS_LANES - 1) / HS_LANES;
    return bits >= 64 ? UINT64_MAX : ((hs_word_t) 1 << MAX(bits, 0)) - 1;
}

hs_span_t
hs_span_at(const hs_batch_t *batch, size_t herd, size_t index, uint32_t *first_rep)
{
    unsigned shift = batch->model->lane_shift;
    size_t in_group = spans_in_group(batch, herd);
    size_t first_row = index % in_group * HS_TILE;
    *first_rep = (uint32_t) (index / in_group) << shift;
    hs_span_t span = {
        .rows = hs_batch_row(batch, herd, *first_rep, (uint32_t) (first_row >> shift)),
        .count = MIN(((size_t) batch->sizes[herd] << shift) - first_row, HS_TILE),
    };
    const hs_headcount_t *heads = hs_batch_heads(batch, herd) + *first_rep;
    for (size_t lane = 0; lane < HS_LANES; lane++) {
        hs_headcount_t head = heads[shift > 0 ? lane : 0];
        span.horses.lanes[lane] = lane_bits(head.size, first_row, lane, shift);
        span.stallions.lanes[lane] = lane_bits(head.stallions, first_row, lane, shift);
    }
    return span;
}

/* Adds up the spans from `first` to `end`, which are of one group of replicates. */
static void
count_spans(const hs_batch_t *batch, size_t thread, size_t herd, const hs_circuit_t *circuit,
            size_t first, size_t end, uint32_t *counts, size_t stride, hs_span_visit_t *visit)
{
    for (size_t index = end; visit != NULL && index > first; index--) {
        visit(batch, herd, index - 1, thread);
    }
    hs_tile_t *tile = &batch->workers[thread].tile;
    uint32_t first_rep = 0;
    bool by_tile = circuit->counters->len + circuit->scans->len > 0;
    for (size_t index = first; by_tile && index < end; index++) {
        hs_span_t span = hs_span_at(batch, herd, index, &first_rep);
        batch->kernel->evaluate(tile, circuit, &span);
        batch->kernel->count(tile, circuit, &span, counts + first_rep, stride);
    }
    if (circuit->bit_counters->len > 0) {
        hs_span_t last = hs_span_at(batch, herd, end - 1, &first_rep);
        size_t before = (end - 1 - first) * HS_TILE;
        const hs_headcount_t *heads = hs_batch_heads(batch, herd) + first_rep;
        hs_plane_t living;
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            living.lanes[lane] =
                -(hs_word_t) (heads[batch->model->lane_shift > 0 ? lane : 0].size > 0);
        }
        batch->kernel->count_bits(circuit, last.rows - before * circuit->genome->stride,
                                  before + last.count, &living, counts + first_rep, stride);
    }
}

/* All lanes belong to the one replicate, so they are added together at the end. */
static void
count_one_rep(hs_batch_t *batch, size_t herd, const hs_circuit_t *circuit, size_t num_rows,
              uint32_t *counts, hs_span_visit_t *visit)
{
    size_t num_spans = hs_batch_heads(batch, herd)->size > 0 ? hs_count_spans(batch, herd) : 0;
    size_t num_counts = num_rows * HS_LANES;
    /* Few enough for their rows to stay in the cache until the bit counters come to them. */
    enum { AT_ONCE = 7 };
#pragma omp parallel num_threads(batch->threads) if (num_spans * HS_TILE > HS_SEGMENT)
    {
        const size_t thread = (size_t) omp_get_thread_num();
        hs_worker_t *worker = &batch->workers[thread];
        memset(worker->lane_counts, 0, num_counts * sizeof(uint32_t));
        /* Backwards, so that a thread counts rows that another bred. It will soon need them as
         * parents, and they come from another core far faster in order than at random. */
#pragma omp for schedule(static) nowait
        for (size_t turn = (num_spans + AT_ONCE - 1) / AT_ONCE; turn > 0; turn--) {
            size_t index = (turn - 1) * AT_ONCE;
            count_spans(batch, thread, herd, circuit, index, MIN(index + AT_ONCE, num_spans),
                        worker->lane_counts, HS_LANES, visit);
        }
        g_mutex_lock(&batch->new_herd->lock);
        for (size_t i = 0; i < num_counts; i++) {
            counts[i / HS_LANES] += worker->lane_counts[i];
        }
        g_mutex_unlock(&batch->new_herd->lock);
    }
}

void
hs_count_herd(hs_batch_t *batch, size_t herd, const hs_circuit_t *circuit, size_t num_rows,
              uint32_t *counts, hs_span_visit_t *visit)
{
    if (batch->model->lane_shift == 0) {
        count_one_rep(batch, herd, circuit, num_rows, counts, visit);
        return;
    }
    size_t num_spans = hs_count_spans(batch, herd);
    size_t in_group = spans_in_group(batch, herd);
    for (size_t index = 0; index < num_spans; index += in_group) {
        count_spans(batch, 0, herd, circuit, index, index + in_group, counts,
                    batch->model->batch_size, visit);
    }
}
