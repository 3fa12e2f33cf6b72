/* A share of one scenario's replicates, worked on by this process's threads. */
#pragma once

#include "sim/results/sink.h"
#include "sim/run/cost_model.h"

/* How to work. All zeros is a good default. */
typedef struct {
    int threads;               /* 0 for all */
    const hs_kernel_t *kernel; /* NULL for the fastest */
    const int *stop;           /* work pauses when this is set; may be NULL */
    hs_progress_t *progress;   /* filled by the whole of a job, or of a simulated model */
} hs_thread_options_t;

int hs_num_threads(const hs_thread_options_t *threading);

typedef struct {
    const hs_model_t *model;
    const hs_cost_model_t *cost;
    /* Its batches are next_batch, next_batch + step, and so on. */
    uint64_t next_batch, step;
    GPtrArray *paused;  /* hs_batch_t, left between two generations */
    hs_totals_t totals; /* without words once they are in the draft */
    hs_journal_t journal;
} hs_shard_t;

hs_shard_t *hs_shard_new(const hs_model_t *model, const hs_cost_model_t *cost, uint64_t first_batch,
                         uint64_t step);
void hs_shard_free(hs_shard_t *self);

bool hs_shard_done(const hs_shard_t *self);
/* As a share of the whole model's. */
double hs_shard_work_left(const hs_shard_t *self);

/* Room for one of its batches. */
hs_batch_t *hs_shard_new_batch(const hs_shard_t *self, const hs_thread_options_t *threading);
/* How many batches its threads work on at once. */
int hs_shard_batches_at_once(const hs_model_t *model, uint64_t step,
                             const hs_thread_options_t *threading);

/* Works until it is done, stopped, or g_get_monotonic_time() is past `deadline`. `sink` may be
 * NULL. The threading's progress is that of the whole model. */
void hs_shard_work(hs_shard_t *self, const hs_thread_options_t *threading, hs_sink_t *sink,
                   int64_t deadline);

/* Runs a whole scenario in memory. `threading` may be NULL. Clear the result with hs_totals_clear.
 */
hs_totals_t hs_simulate(const hs_model_t *model, const hs_thread_options_t *threading);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_shard_t, hs_shard_free)
