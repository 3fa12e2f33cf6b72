/* A share of one scenario's replicates, worked on by this process's threads. */
#pragma once

#include "core/progress.h"
#include "sim/results/draft.h"
#include "sim/run/work.h"

/* How to work. All zeros is a good default. */
typedef struct {
    int threads;               /* 0 for all */
    const hs_kernel_t *kernel; /* NULL for the fastest */
    const int *stop;           /* work pauses when this is set; may be NULL */
    hs_progress_t *progress;   /* filled by the whole of a job, or of a simulated model */
} hs_crew_t;

int hs_crew_threads(const hs_crew_t *crew);

typedef struct {
    const hs_model_t *model;
    const hs_work_t *work;
    /* Its batches are next_batch, next_batch + step, and so on. */
    uint64_t next_batch, step;
    GPtrArray *paused; /* hs_batch_t, left between two generations */
    hs_totals_t totals;
    hs_journal_t journal;
} hs_portion_t;

hs_portion_t *hs_portion_new(const hs_model_t *model, const hs_work_t *work, uint64_t first_batch,
                             uint64_t step);
void hs_portion_free(hs_portion_t *self);

bool hs_portion_done(const hs_portion_t *self);
/* As a share of the whole model's. */
double hs_portion_work_left(const hs_portion_t *self);

/* Room for one of its batches. */
hs_batch_t *hs_portion_new_batch(const hs_portion_t *self, const hs_crew_t *crew);
/* How many batches its threads work on at once. */
int hs_portion_batches_at_once(const hs_model_t *model, uint64_t step, const hs_crew_t *crew);

/* Works until it is done, stopped, or g_get_monotonic_time() is past `deadline`. `sink` may be
 * NULL. The crew's progress is that of the whole model. */
void hs_portion_work(hs_portion_t *self, const hs_crew_t *crew, hs_sink_t *sink, int64_t deadline);

/* Runs a whole scenario in memory. `crew` may be NULL. Clear the result with hs_totals_clear. */
hs_totals_t hs_simulate(const hs_model_t *model, const hs_crew_t *crew);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_portion_t, hs_portion_free)
