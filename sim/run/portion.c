#include "sim/run/portion.h"

#include <errno.h>
#include <omp.h>

#include "core/machine.h"
#include "sim/results/recorder.h"
#include "sim/run/pace.h"

hs_portion_t *
hs_portion_new(const hs_model_t *model, const hs_work_t *work, uint64_t first_batch, uint64_t step)
{
    hs_portion_t *self = g_new(hs_portion_t, 1);
    *self = (hs_portion_t){ model,
                            work,
                            first_batch,
                            step,
                            g_ptr_array_new_with_free_func((GDestroyNotify) hs_batch_free),
                            .totals = hs_totals_new(&model->totals) };
    hs_journal_init(&self->journal);
    return self;
}

void
hs_portion_free(hs_portion_t *self)
{
    if (self != NULL) {
        g_ptr_array_unref(self->paused);
        hs_totals_clear(&self->totals);
        hs_journal_clear(&self->journal);
        g_free(self);
    }
}

bool
hs_portion_done(const hs_portion_t *self)
{
    return self->paused->len == 0 && self->next_batch >= hs_model_batches(self->model);
}

static double
all_work(const hs_portion_t *self)
{
    return self->work->whole * (double) self->model->scenario->replicates;
}

double
hs_portion_work_left(const hs_portion_t *self)
{
    uint64_t batches = hs_model_batches(self->model);
    uint64_t unstarted = (batches - MIN(self->next_batch, batches) + self->step - 1) / self->step;
    double left = (double) unstarted;
    for (size_t i = 0; i < self->paused->len; i++) {
        const hs_batch_t *batch = self->paused->pdata[i];
        left += 1 - hs_work_before(self->work, batch->next_generation) / self->work->whole;
    }
    return left / (double) batches;
}

int
hs_crew_threads(const hs_crew_t *crew)
{
    if (crew->threads > 0) {
        return crew->threads;
    }
    /* OpenMP's own default knows nothing of a container's share of the cores. */
    return g_getenv("OMP_NUM_THREADS") != NULL ? omp_get_max_threads()
                                               : MIN(omp_get_max_threads(), hs_machine_cores());
}

/* Threads work best on replicates of their own. They share each herd only when there are too few
 * replicates to go round, or a herd for each would take too much memory. */
int
hs_portion_batches_at_once(const hs_model_t *model, uint64_t step, const hs_crew_t *crew)
{
    const double most_bytes = 256e6;
    int threads = hs_crew_threads(crew);
    uint64_t batches = (hs_model_batches(model) + step - 1) / step;
    bool go_round = batches >= 4 * (uint64_t) threads || batches % (uint64_t) threads == 0;
    bool share =
        model->capacity > 4 * HS_SEGMENT && (!go_round || hs_batch_bytes(model) > most_bytes);
    return share ? 1 : (int) MIN((uint64_t) threads, batches);
}

hs_batch_t *
hs_portion_new_batch(const hs_portion_t *self, const hs_crew_t *crew)
{
    bool share = self->model->capacity > HS_SEGMENT &&
                 hs_portion_batches_at_once(self->model, self->step, crew) == 1;
    return hs_batch_new(self->model, crew->kernel != NULL ? crew->kernel : hs_kernel(0),
                        share ? hs_crew_threads(crew) : 1);
}

typedef struct {
    hs_portion_t *portion;
    const hs_crew_t *crew;
    hs_sink_t *sink;
    int64_t deadline;
    GMutex lock;
    GPtrArray *waiting; /* paused before, and not yet taken up */
} shift_t;

/* Leaves `*batch` on the next batch to work on, if there is one. */
static bool
take_batch(shift_t *self, hs_batch_t **batch)
{
    hs_portion_t *portion = self->portion;
    g_mutex_lock(&self->lock);
    hs_batch_t *paused = self->waiting->len > 0 ? g_ptr_array_steal_index(self->waiting, 0) : NULL;
    uint64_t index = portion->next_batch;
    bool fresh = paused == NULL && index < hs_model_batches(portion->model);
    portion->next_batch += fresh ? portion->step : 0;
    g_mutex_unlock(&self->lock);
    if (paused != NULL) {
        g_clear_pointer(batch, hs_batch_free);
        *batch = paused;
    } else if (fresh) {
        *batch = *batch != NULL ? *batch : hs_portion_new_batch(portion, self->crew);
        hs_batch_start(*batch, index);
    }
    return paused != NULL || fresh;
}

static bool
must_pause(const shift_t *self)
{
    return g_get_monotonic_time() >= self->deadline ||
           (self->crew->stop != NULL && g_atomic_int_get(self->crew->stop)) ||
           (self->sink != NULL && g_atomic_int_get(&self->sink->failure) != 0);
}

static void
advance(hs_batch_t *batch, hs_totals_t totals, hs_pace_t *pace)
{
    int64_t start = batch->num_workers > 1 ? g_get_monotonic_time() : 0;
    hs_batch_advance(batch, totals);
    /* Founders take longer than foals, so they say nothing of the pace. */
    if (batch->num_workers > 1 && batch->next_generation > 1) {
        int64_t now = g_get_monotonic_time();
        batch->threads =
            hs_pace_threads(pace, batch->num_workers, batch->threads, now - start, now);
    }
}

/* A long generation moves the bar as its places fill. The work of short ones gathers in `untold`,
 * so that threads seldom meet at the bar. */
static void
watch_advance(const shift_t *self, hs_batch_t *batch, hs_totals_t totals, hs_pace_t *pace,
              double *untold)
{
    const double long_work = 1e6;
    hs_progress_t *progress = self->crew->progress;
    if (progress == NULL) {
        advance(batch, totals, pace);
        return;
    }
    const hs_work_t *plan = self->portion->work;
    double work = batch->members * (hs_work_before(plan, batch->next_generation + 1) -
                                    hs_work_before(plan, batch->next_generation));
    hs_progress_t step = hs_progress_step(progress, work / all_work(self->portion));
    batch->progress = work > long_work ? &step : NULL;
    advance(batch, totals, pace);
    batch->progress = NULL;
    *untold += work * (1 - hs_progress_done(&step));
    if (*untold > long_work) {
        hs_progress_add(progress, *untold / all_work(self->portion));
        *untold = 0;
    }
}

/* Where the portion's totals are in a file, `window` holds the records since it was last drained.
 */
static void
drain(shift_t *self, hs_totals_t *window, const hs_batch_t *batch, bool leaving)
{
    enum { WINDOW_RECORDS = 32 };
    size_t end = batch->record + batch->recorded;
    if (self->portion->totals.trim_every > 0 &&
        (leaving || end - window->first_record == WINDOW_RECORDS)) {
        g_mutex_lock(&self->lock);
        if (!hs_totals_drain(self->portion->totals, *window, end)) {
            g_atomic_int_set(&self->sink->failure, errno != 0 ? errno : EIO);
        }
        g_mutex_unlock(&self->lock);
        window->first_record = end;
    }
}

static void
work_shift(shift_t *self, hs_totals_t *totals)
{
    g_autoptr(hs_recorder_t) recorder = self->sink != NULL ? hs_recorder_new(self->sink) : NULL;
    g_autoptr(hs_batch_t) batch = NULL;
    double untold = 0;
    hs_pace_t pace = { 0 };
    bool paused = false;
    while (!paused && take_batch(self, &batch)) {
        if (self->portion->totals.trim_every > 0) {
            totals->first_record = hs_model_record(batch->model, batch->next_generation);
        }
        while (!paused && !hs_batch_done(batch)) {
            watch_advance(self, batch, *totals, &pace, &untold);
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
    hs_progress_add(self->crew->progress, untold / all_work(self->portion));
    if (batch != NULL && !hs_batch_done(batch)) {
        g_mutex_lock(&self->lock);
        g_ptr_array_add(self->portion->paused, g_steal_pointer(&batch));
        g_mutex_unlock(&self->lock);
    }
}

/* At most one thread sums straight into the portion's totals. */
static void
work_and_add(shift_t *self, bool straight, bool in_team)
{
    hs_portion_t *portion = self->portion;
    hs_totals_t totals = straight ? portion->totals : hs_totals_window(portion->totals.layout);
    work_shift(self, &totals);
    if (in_team) {
#pragma omp barrier
    }
    if (!straight) {
        g_mutex_lock(&self->lock);
        hs_totals_add(portion->totals, totals);
        g_mutex_unlock(&self->lock);
        hs_totals_clear(&totals);
    }
}

void
hs_portion_work(hs_portion_t *self, const hs_crew_t *crew, hs_sink_t *sink, int64_t deadline)
{
    shift_t shift = { self, crew, sink, deadline, .waiting = self->paused };
    self->paused = g_ptr_array_new_with_free_func((GDestroyNotify) hs_batch_free);
    g_mutex_init(&shift.lock);
    int at_once = hs_portion_batches_at_once(self->model, self->step, crew);
    bool in_file = self->totals.trim_every > 0;
    if (at_once <= 1) {
        /* Outside any team, so that the batch's own threads are kept between generations. */
        work_and_add(&shift, !in_file, false);
    } else {
#pragma omp parallel num_threads(at_once)
        work_and_add(&shift, !in_file && omp_get_thread_num() == 0, true);
    }
    g_ptr_array_extend_and_steal(self->paused, shift.waiting);
    g_mutex_clear(&shift.lock);
}

hs_totals_t
hs_simulate(const hs_model_t *model, const hs_crew_t *crew)
{
    g_auto(hs_work_t) work;
    hs_work_init(&work, model, NULL);
    g_autoptr(hs_portion_t) portion = hs_portion_new(model, &work, 0, 1);
    hs_crew_t own = crew != NULL ? *crew : (hs_crew_t){ 0 };
    /* Finding the default reads several files. */
    own.threads = hs_crew_threads(&own);
    hs_portion_work(portion, &own, NULL, INT64_MAX);
    hs_progress_reach(own.progress, 1);
    hs_totals_t totals = portion->totals;
    portion->totals.words = NULL;
    return totals;
}
