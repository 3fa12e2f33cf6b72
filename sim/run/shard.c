#include "sim/run/shard.h"

#include <omp.h>

#include "sim/breed/generation.h"
#include "sim/results/recorder.h"
#include "sim/run/thread_tuner.h"

hs_shard_t *
hs_shard_new(const hs_model_t *model, const hs_cost_model_t *cost, uint64_t first_batch,
             uint64_t step)
{
    hs_shard_t *self = g_new(hs_shard_t, 1);
    *self = (hs_shard_t){ model,
                          cost,
                          first_batch,
                          step,
                          g_ptr_array_new_with_free_func((GDestroyNotify) hs_batch_free),
                          .totals = hs_totals_new(&model->totals) };
    hs_journal_init(&self->journal);
    return self;
}

void
hs_shard_free(hs_shard_t *self)
{
    if (self != NULL) {
        g_ptr_array_unref(self->paused);
        hs_totals_clear(&self->totals);
        hs_journal_clear(&self->journal);
        g_free(self);
    }
}

bool
hs_shard_done(const hs_shard_t *self)
{
    return self->paused->len == 0 && self->next_batch >= hs_model_batches(self->model);
}

double
hs_shard_work_left(const hs_shard_t *self)
{
    uint64_t batches = hs_model_batches(self->model);
    uint64_t unstarted = (batches - MIN(self->next_batch, batches) + self->step - 1) / self->step;
    double left = (double) unstarted;
    HS_FOR_EACH_POINTER (const hs_batch_t, batch, self->paused) {
        left += 1 - hs_cost_model_before(self->cost, batch->next_generation) / self->cost->whole;
    }
    return left / (double) batches;
}

int
hs_num_threads(const hs_thread_options_t *threading)
{
    return threading->threads > 0 ? threading->threads : omp_get_max_threads();
}

/* Threads work best on replicates of their own. They share each herd only when there are too few
 * replicates to go round, or a herd for each would take too much memory. */
int
hs_shard_batches_at_once(const hs_model_t *model, uint64_t step,
                         const hs_thread_options_t *threading)
{
    const double most_bytes = 256e6;
    int threads = hs_num_threads(threading);
    uint64_t batches = (hs_model_batches(model) + step - 1) / step;
    bool go_round = batches >= 4 * (uint64_t) threads || batches % (uint64_t) threads == 0;
    bool share =
        model->capacity > 4 * HS_SEGMENT && (!go_round || hs_batch_bytes(model) > most_bytes);
    return share ? 1 : (int) MIN((uint64_t) threads, batches);
}

hs_batch_t *
hs_shard_new_batch(const hs_shard_t *self, const hs_thread_options_t *threading)
{
    bool share = self->model->capacity > HS_SEGMENT &&
                 hs_shard_batches_at_once(self->model, self->step, threading) == 1;
    return hs_batch_new(self->model, threading->kernel != NULL ? threading->kernel : hs_kernel(0),
                        share ? hs_num_threads(threading) : 1);
}

typedef struct {
    hs_shard_t *shard;
    const hs_thread_options_t *threading;
    hs_sink_t *sink;
    int64_t deadline;
    GMutex lock;
    GPtrArray *waiting; /* paused before, and not yet taken up */
} work_queue_t;

/* Leaves `*batch` on the next batch to work on, if there is one. */
static bool
take_batch(work_queue_t *self, hs_batch_t **batch)
{
    hs_shard_t *shard = self->shard;
    g_mutex_lock(&self->lock);
    hs_batch_t *paused = self->waiting->len > 0 ? g_ptr_array_steal_index(self->waiting, 0) : NULL;
    uint64_t index = shard->next_batch;
    bool fresh = paused == NULL && index < hs_model_batches(shard->model);
    shard->next_batch += fresh ? shard->step : 0;
    g_mutex_unlock(&self->lock);
    if (paused != NULL) {
        g_clear_pointer(batch, hs_batch_free);
        *batch = paused;
    } else if (fresh) {
        *batch = *batch != NULL ? *batch : hs_shard_new_batch(shard, self->threading);
        hs_batch_start(*batch, index);
    }
    return paused != NULL || fresh;
}

static bool
must_pause(const work_queue_t *self)
{
    return g_get_monotonic_time() >= self->deadline ||
           (self->threading->stop != NULL && g_atomic_int_get(self->threading->stop)) ||
           (self->sink != NULL && g_atomic_int_get(&self->sink->failure) != 0);
}

/* A long generation moves the bar as its places fill. The work of short ones gathers in
 * `unreported`, so that threads seldom meet at the bar. */
static void
advance(const work_queue_t *self, hs_batch_t *batch, hs_totals_t totals, hs_thread_tuner_t *tuner,
        double *unreported)
{
    const double long_work = 1e6;
    const hs_cost_model_t *cost = self->shard->cost;
    hs_progress_t *progress = self->threading->progress;
    double whole = cost->whole * (double) batch->model->scenario->replicates;
    double share = batch->num_reps / whole *
                   (hs_cost_model_before(cost, batch->next_generation + 1) -
                    hs_cost_model_before(cost, batch->next_generation));
    hs_progress_t step = hs_progress_step(progress, share);
    batch->progress = progress != NULL && share * whole > long_work ? &step : NULL;
    int64_t start = batch->num_workers > 1 ? g_get_monotonic_time() : 0;
    hs_batch_advance(batch, totals);
    batch->progress = NULL;
    /* Founders take longer than foals, so they would mislead the tuner. */
    if (batch->num_workers > 1 && batch->next_generation > 1) {
        int64_t now = g_get_monotonic_time();
        batch->threads =
            hs_thread_tuner_threads(tuner, batch->num_workers, batch->threads, now - start, now);
    }
    *unreported += share * (1 - hs_progress_done(&step));
    if (*unreported * whole > long_work) {
        hs_progress_add(progress, *unreported);
        *unreported = 0;
    }
}

/* Where the shard's totals are in a file, `window` holds the records since it was last drained. */
static void
drain(work_queue_t *self, hs_totals_t *window, const hs_batch_t *batch, bool leaving)
{
    enum { WINDOW_RECORDS = 32 };
    size_t end = batch->record + batch->recorded;
    if (self->shard->totals.trim_every > 0 &&
        (leaving || end - window->first_record == WINDOW_RECORDS)) {
        g_mutex_lock(&self->lock);
        if (!hs_totals_drain(self->shard->totals, *window, end)) {
            g_atomic_int_set(&self->sink->failure, errno != 0 ? errno : EIO);
        }
        g_mutex_unlock(&self->lock);
        window->first_record = end;
    }
}

static void
breed_batches(work_queue_t *self, hs_totals_t *totals)
{
    g_autoptr(hs_recorder_t) recorder = self->sink != NULL ? hs_recorder_new(self->sink) : NULL;
    g_autoptr(hs_batch_t) batch = NULL;
    double unreported = 0;
    hs_thread_tuner_t tuner = { 0 };
    bool paused = false;
    while (!paused && take_batch(self, &batch)) {
        if (self->shard->totals.trim_every > 0) {
            totals->first_record = hs_model_record(batch->model, batch->next_generation);
        }
        while (!paused && !hs_batch_done(batch)) {
            advance(self, batch, *totals, &tuner, &unreported);
            if (recorder != NULL) {
                hs_recorder_take(recorder, batch);
            }
            paused = must_pause(self);
            drain(self, totals, batch, paused || hs_batch_done(batch));
        }
        if (recorder != NULL) {
            hs_recorder_flush(recorder, batch);
        }
    }
    hs_progress_add(self->threading->progress, unreported);
    if (batch != NULL && !hs_batch_done(batch)) {
        g_mutex_lock(&self->lock);
        g_ptr_array_add(self->shard->paused, g_steal_pointer(&batch));
        g_mutex_unlock(&self->lock);
    }
}

/* At most one thread sums directly into the shard's totals. */
static void
work_and_add(work_queue_t *self, bool direct, bool in_team)
{
    hs_shard_t *shard = self->shard;
    hs_totals_t totals = direct ? shard->totals : hs_totals_window(shard->totals.layout);
    breed_batches(self, &totals);
    if (in_team) {
#pragma omp barrier
    }
    if (!direct) {
        g_mutex_lock(&self->lock);
        hs_totals_add(shard->totals, totals);
        g_mutex_unlock(&self->lock);
        hs_totals_clear(&totals);
    }
}

void
hs_shard_work(hs_shard_t *self, const hs_thread_options_t *threading, hs_sink_t *sink,
              int64_t deadline)
{
    work_queue_t queue = { self, threading, sink, deadline, .waiting = self->paused };
    self->paused = g_ptr_array_new_with_free_func((GDestroyNotify) hs_batch_free);
    g_mutex_init(&queue.lock);
    int at_once = hs_shard_batches_at_once(self->model, self->step, threading);
    bool in_file = self->totals.trim_every > 0;
    if (at_once <= 1) {
        /* Outside any team, so that the batch's own threads are kept between generations. */
        work_and_add(&queue, !in_file, false);
    } else {
#pragma omp parallel num_threads(at_once)
        work_and_add(&queue, !in_file && omp_get_thread_num() == 0, true);
    }
    g_ptr_array_extend_and_steal(self->paused, queue.waiting);
    g_mutex_clear(&queue.lock);
}

hs_totals_t
hs_simulate(const hs_model_t *model, const hs_thread_options_t *threading)
{
    g_auto(hs_cost_model_t) cost;
    hs_cost_model_init(&cost, model, NULL);
    g_autoptr(hs_shard_t) shard = hs_shard_new(model, &cost, 0, 1);
    hs_thread_options_t own = threading != NULL ? *threading : (hs_thread_options_t){ 0 };
    hs_shard_work(shard, &own, NULL, INT64_MAX);
    hs_progress_reach(own.progress, 1);
    hs_totals_t totals = shard->totals;
    shard->totals.words = NULL;
    return totals;
}
