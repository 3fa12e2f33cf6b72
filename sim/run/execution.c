#include "sim/run/execution.h"

#include "core/system/process.h"
#include "core/text/atomic_file.h"
#include "sim/results/checksum.h"
#include "sim/results/results.h"
#include "sim/results/write_totals.h"
#include "sim/run/checkpoint.h"
#include "sim/run/workspace.h"

struct hs_execution {
    hs_job_t *job;
    const hs_job_options_t *options;
    hs_workspace_t *workspace;
    hs_manifest_t manifest;
    bool has_manifest; /* on disk, so that the run can be resumed */
    bool sealed;       /* the draft is whole, and only lacks its name */
    bool published;
    hs_draft_t *draft;
    int64_t next_save;
    hs_shard_t **unsaved; /* by point and shard */
};

static bool
takes_seed(const hs_job_options_t *options, uint64_t seed)
{
    return options->has_seed ? seed == options->seed : options->resume;
}

/* Whether the file is the results of this job, with the seed given or one that it may take up. */
static bool
holds_job(const char *path, const hs_job_t *job, const hs_job_options_t *options)
{
    g_autoptr(hs_results_t) results =
        hs_checksum_right(path) ? hs_results_load(path, job->study, NULL, NULL) : NULL;
    return results != NULL && g_strcmp0(results->fingerprint, job->fingerprint) == 0 &&
           takes_seed(options, results->seed);
}

bool
hs_job_finished(const hs_job_t *self, const hs_job_options_t *options)
{
    g_autoptr(hs_workspace_t) workspace = hs_workspace_new(options->output);
    if (g_file_test(workspace->draft, G_FILE_TEST_EXISTS) ||
        !holds_job(options->output, self, options)) {
        return false;
    }
    if (hs_workspace_lock(workspace, NULL, NULL)) {
        hs_workspace_remove(workspace);
    }
    return true;
}

bool
hs_check_resumable(const char *output, GError **error)
{
    return !g_file_test(output, G_FILE_TEST_IS_REGULAR) || hs_results_has_checksum(output) ||
           hs_fail(error,
                   "%s already exists, and is not as this herdsim wrote it, so there is nothing to "
                   "resume. If it holds results, 'herdsim report' reads them.",
                   output);
}

/* Sets `has_manifest` if there is saved work of this run. */
static bool
look_for_saved_work(hs_execution_t *self, GPtrArray *findings, GError **error)
{
    const hs_job_options_t *options = self->options;
    hs_manifest_t saved;
    if (!hs_workspace_has_work(self->workspace)) {
        return true;
    }
    if (hs_workspace_is_of_0_1_0(self->workspace)) {
        return (options->replace && !options->resume) ||
               hs_fail(error,
                       "%s holds a run that an older herdsim began, and only that one can finish "
                       "it. Choose another name with -o, or throw it away with --force and no "
                       "--resume.",
                       self->workspace->folder);
    }
    bool read = hs_workspace_read(self->workspace, &saved, options->resume ? error : NULL);
    bool same_scenario = read && strcmp(saved.fingerprint, self->job->fingerprint) == 0;
    if (same_scenario && takes_seed(options, saved.seed)) {
        self->manifest = saved;
        self->has_manifest = true;
        return true;
    }
    if (!options->resume && !options->replace && hs_workspace_is_worth_keeping(self->workspace)) {
        return hs_fail(error,
                       "%s holds the work of an earlier run. Go on with that run's scenario and "
                       "--resume, choose another name with -o, or throw it away with --force.",
                       self->workspace->folder);
    }
    if (!options->resume) {
        hs_findings_add(findings, HS_NOTE, "started-afresh", NULL,
                        "an unfinished run %s was aimed at %s. This run started afresh.",
                        read ? "of another scenario or seed" : "that is damaged", options->output);
        return true;
    }
    return read &&
           hs_fail(error,
                   "cannot resume %s: %s since that run was started. Undo the change, or "
                   "start afresh with --force and no --resume.",
                   options->output,
                   same_scenario
                       ? "the seed has changed"
                       : "the scenario, a file that it reads or herdsim itself has changed");
}

/* Rank 0 takes up the saved run, or starts a new one. */
static bool
set_up(hs_execution_t *self, GPtrArray *findings, GError **error)
{
    const hs_job_options_t *options = self->options;
    const hs_job_t *job = self->job;
    if (!hs_file_check_writable(options->output, job->sources, options->replace, error) ||
        !hs_workspace_lock(self->workspace, findings, error)) {
        return false;
    }
    g_strlcpy(self->manifest.fingerprint, job->fingerprint, sizeof self->manifest.fingerprint);
    /* It has no shards left. */
    self->sealed = holds_job(self->workspace->draft, job, options);
    if (self->sealed) {
        return true;
    }
    self->manifest.seed = options->has_seed ? options->seed : hs_random_seed();
    self->manifest.num_shards = (uint64_t) self->options->comm->size;
    if (!look_for_saved_work(self, findings, error)) {
        return false;
    }
    if (self->has_manifest) {
        return hs_draft_load(self->draft, true, error);
    }
    hs_workspace_start_afresh(self->workspace);
    /* Again, since a run that held the lock until now may have finished. */
    return hs_file_check_writable(options->output, job->sources, options->replace, error) &&
           hs_draft_open(self->draft, HS_FD_CREATE, error);
}

/* Unless that is done. */
static bool
lay_out(const hs_execution_t *self, GError **error)
{
    return self->draft->size > 0 ||
           hs_draft_lay_out(self->draft, self->job->sources, self->manifest.seed,
                            self->job->fingerprint, error);
}

/* A saved shard vouches for what it wrote to the draft, so that goes to disk first. */
static bool
secure(hs_execution_t *self, GError **error)
{
    if (!hs_draft_flush(self->draft, error)) {
        return false;
    }
    self->has_manifest =
        self->has_manifest || (hs_draft_save_layout(self->draft, error) &&
                               hs_workspace_write(self->workspace, &self->manifest, error));
    return self->has_manifest;
}

static void
plan_next_save(hs_execution_t *self)
{
    self->next_save =
        g_get_monotonic_time() + (int64_t) (self->options->save_seconds * G_USEC_PER_SEC);
}

static char *
shard_stamp(const hs_execution_t *self, const char *path)
{
    return g_strdup_printf("%s %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %s",
                           self->manifest.fingerprint, self->manifest.seed,
                           self->manifest.num_shards, strrchr(path, '/'));
}

static bool
save(hs_execution_t *self, GError **error)
{
    if (!secure(self, error)) {
        return false;
    }
    size_t num_shards = (size_t) self->manifest.num_shards;
    for (size_t i = 0; i < self->job->study->points->len * num_shards; i++) {
        if (self->unsaved[i] == NULL) {
            continue;
        }
        g_autofree char *path =
            hs_workspace_shard_path(self->workspace, i / num_shards, i % num_shards);
        g_autofree char *stamp = shard_stamp(self, path);
        if (!hs_shard_save(self->unsaved[i], path, stamp, error)) {
            return false;
        }
        if (hs_shard_done(self->unsaved[i])) {
            g_clear_pointer(&self->unsaved[i], hs_shard_free);
        }
    }
    plan_next_save(self);
    return true;
}

/* Each point starts with another shard, so that points of one batch are shared out too. */
static hs_shard_t *
new_shard(const hs_execution_t *self, size_t point, uint64_t number)
{
    uint64_t num_shards = self->manifest.num_shards;
    g_assert(num_shards > 0);
    return hs_shard_new(self->job->models[point], &self->job->costs[point],
                        (number + num_shards - point % num_shards) % num_shards, num_shards);
}

static bool
load_shard(const hs_execution_t *self, hs_shard_t *shard, size_t point, uint64_t number,
           GError **error)
{
    g_autofree char *path = hs_workspace_shard_path(self->workspace, point, number);
    g_autofree char *stamp = shard_stamp(self, path);
    return hs_shard_load(shard, path, stamp, self->draft, &self->options->threading, error);
}

/* One of this rank's shards. */
typedef struct {
    size_t point;
    uint64_t number;
    hs_progress_t progress;
    bool done;
    GError *error;
} task_t;

static void
task_clear(void *data)
{
    g_clear_error(&((task_t *) data)->error);
}

/* Puts the point's totals and checks in the draft, after which the shard need not hold them. */
static void
conclude(const hs_execution_t *self, size_t point, hs_shard_t *whole, hs_sink_t *sink,
         const hs_thread_options_t *threading)
{
    hs_write_totals(sink, whole->totals, hs_num_threads(threading));
    void *locale = hs_use_c_locale(); /* this may not be the caller's thread */
    self->options->judge(self->job, point, whole->totals, sink);
    hs_restore_locale(locale);
    hs_totals_clear(&whole->totals);
    /* The disk can work while the other points are bred. */
    if (self->job->study->points->len > 1) {
        hs_sink_start_sync(sink);
    }
}

/* Until it is done, fails, is stopped or is due to be saved. */
static void
work_on_task(const hs_execution_t *self, task_t *task, hs_thread_options_t threading)
{
    threading.progress = threading.progress != NULL ? &task->progress : NULL;
    hs_shard_t **shard = &self->unsaved[task->point * self->manifest.num_shards + task->number];
    if (*shard == NULL) {
        g_autoptr(hs_shard_t) loaded = new_shard(self, task->point, task->number);
        double work = hs_shard_work_left(loaded);
        if (!load_shard(self, loaded, task->point, task->number, &task->error)) {
            return;
        }
        hs_progress_skip(threading.progress, work - hs_shard_work_left(loaded));
        task->done = hs_shard_done(loaded);
        if (task->done) {
            return;
        }
        *shard = g_steal_pointer(&loaded);
    }
    hs_sink_t sink = { &self->job->schemas[task->point], self->draft, &(*shard)->journal, 0 };
    hs_shard_work(*shard, &threading, &sink, self->next_save);
    if (self->manifest.num_shards == 1 && sink.failure == 0 && hs_shard_done(*shard)) {
        conclude(self, task->point, *shard, &sink, &threading);
    }
    task->done = hs_sink_check(&sink, &task->error) && hs_shard_done(*shard);
}

static bool
is_stopped(const hs_execution_t *self)
{
    const int *stop = self->options->threading.stop;
    return stop != NULL && g_atomic_int_get(stop);
}

static bool
must_save(const hs_execution_t *self)
{
    return is_stopped(self) || g_get_monotonic_time() >= self->next_save;
}

/* Several tasks get a thread each, and one alone gets them all. Laying a sweep out takes HDF5 about
 * as long as breeding its small points, so the other threads start on those that are ready. */
static bool
finish_tasks(hs_execution_t *self, task_t *tasks, size_t count, GError **error)
{
    hs_thread_options_t threading = self->options->threading;
    int team = (int) MIN((size_t) hs_num_threads(&threading), count);
    threading.threads = team > 1 ? 1 : threading.threads;
    for (size_t first = 0; first < count;) {
        bool laid_out = false;
        if (count > 1) {
#pragma omp parallel num_threads(team)
            {
#pragma omp master
                laid_out = lay_out(self, error);
#pragma omp for schedule(dynamic)
                for (size_t i = first; i < count; i++) {
                    if (!tasks[i].done && (i == first || !must_save(self)) &&
                        hs_draft_await(self->draft, tasks[i].point)) {
                        work_on_task(self, &tasks[i], threading);
                    }
                }
            }
        } else if ((laid_out = lay_out(self, error))) {
            /* Outside any team, so that the shard's own threads are kept. */
            work_on_task(self, tasks, threading);
        }
        if (!laid_out) {
            return false;
        }
        for (size_t i = first; i < count; i++) {
            if (tasks[i].error != NULL) {
                g_propagate_error(error, g_steal_pointer(&tasks[i].error));
                return false;
            }
            first += i == first && tasks[i].done;
        }
        bool stopped = is_stopped(self);
        if (must_save(self) && !save(self, error)) {
            return false;
        }
        if (stopped) {
            return hs_fail_machine(error,
                                   "stopped. The work so far is saved: to go on, run the same "
                                   "command with --resume -o %s",
                                   self->options->output);
        }
    }
    return true;
}

static bool
work(hs_execution_t *self, GError **error)
{
    hs_job_t *job = self->job;
    const hs_communicator_t *comm = self->options->comm;
    const hs_thread_options_t *threading = &self->options->threading;
    self->unsaved = g_new0(hs_shard_t *, job->study->points->len * self->manifest.num_shards);
    plan_next_save(self);
    g_autoptr(GArray) small = hs_owning_array(task_t, task_clear);
    g_autoptr(GArray) large = hs_owning_array(task_t, task_clear);
    for (size_t point = 0; point < job->study->points->len; point++) {
        hs_model_reseed(job->models[point], self->manifest.seed);
        job->models[point]->totals.folder = self->workspace->folder;
        double share = hs_job_share(job, point);
        task_t task = { point, (uint64_t) comm->rank,
                        .progress = hs_progress_step(threading->progress, share * comm->size) };
        bool alone = hs_job_point_is_small(job, point, hs_num_threads(threading));
        for (; task.number < self->manifest.num_shards; task.number += (uint64_t) comm->size) {
            g_array_append_val(alone ? small : large, task);
        }
    }
    bool well = finish_tasks(self, (task_t *) small->data, small->len, error);
    for (size_t i = 0; well && i < large->len; i++) {
        well = finish_tasks(self, &g_array_index(large, task_t, i), 1, error);
    }
    /* The other ranks hand in their shards through the workspace. */
    return well && (comm->rank == 0 || save(self, error));
}

static bool
sum_point(hs_execution_t *self, size_t point, GError **error)
{
    g_autoptr(hs_shard_t) whole = NULL;
    for (uint64_t number = 0; number < self->manifest.num_shards; number++) {
        g_autoptr(hs_shard_t) shard =
            g_steal_pointer(&self->unsaved[point * self->manifest.num_shards + number]);
        if (shard == NULL &&
            !load_shard(self, shard = new_shard(self, point, number), point, number, error)) {
            return false;
        }
        if (!hs_shard_done(shard)) {
            return hs_fail_machine(error,
                                   "a part of the run is missing from %s. All ranks must see "
                                   "that folder.",
                                   self->workspace->folder);
        }
        if (whole == NULL) {
            whole = g_steal_pointer(&shard);
        } else {
            hs_totals_add(whole->totals, shard->totals);
        }
    }
    g_assert(whole != NULL);
    hs_sink_t sink = { &self->job->schemas[point], self->draft, NULL, 0 };
    if (whole->totals.words != NULL) {
        conclude(self, point, whole, &sink, &self->options->threading);
    }
    return hs_sink_check(&sink, error);
}

bool
hs_execution_publish(hs_execution_t *self, GError **error)
{
    for (size_t point = 0; !self->sealed && point < self->job->study->points->len; point++) {
        if (!sum_point(self, point, error)) {
            return false;
        }
    }
    if (!self->sealed && !hs_draft_seal(self->draft, error)) {
        return false;
    }
    self->sealed = true;
    /* Some file systems cannot rename a file that is open. */
    g_clear_pointer(&self->draft, hs_draft_free);
    g_autoptr(GError) cause = NULL;
    if (!hs_file_publish(self->workspace->draft, self->options->output, self->options->replace,
                         &cause)) {
        g_set_error(error, HS_ERROR, cause->code,
                    "%s The finished results are kept as %s: move that file, or go on with "
                    "--resume.",
                    cause->message, self->workspace->draft);
        /* So that a run of another scenario does not take the folder in silence. */
        (void) (self->manifest.num_shards == 0 ||
                hs_workspace_write(self->workspace, &self->manifest, NULL));
    }
    self->published = cause == NULL;
    return self->published;
}

/* Rank 0 tells the others what they are running, once they could resume it. */
static bool
gather_ranks(hs_execution_t *self, GError **error)
{
    bool leads = self->options->comm->rank == 0;
    if (leads && !self->sealed && !(lay_out(self, error) && secure(self, error))) {
        return false;
    }
    self->options->comm->agree(true);
    self->options->comm->broadcast(&self->manifest, sizeof self->manifest);
    self->has_manifest = true;
    self->sealed = self->manifest.num_shards == 0;
    if (strcmp(self->job->fingerprint, self->manifest.fingerprint) != 0) {
        return hs_fail(
            error,
            "rank %d has another scenario, file or herdsim than rank 0. All must read the same.",
            self->options->comm->rank);
    }
    return leads || self->sealed || hs_draft_load(self->draft, false, error);
}

hs_execution_t *
hs_execution_new(hs_job_t *job, const hs_job_options_t *options)
{
    hs_execution_t *self = g_new(hs_execution_t, 1);
    *self = (hs_execution_t){ job, options, .workspace = hs_workspace_new(options->output) };
    self->draft =
        hs_draft_new(self->workspace->draft, job->study, job->schemas, options->comm->size > 1);
    return self;
}

bool
hs_execution_breed(hs_execution_t *self, GPtrArray *findings, GError **error)
{
    const hs_communicator_t *comm = self->options->comm;
    bool leads = comm->rank == 0;
    bool alone = comm->size == 1;
    if ((leads && !set_up(self, findings, error)) || (!alone && !gather_ranks(self, error))) {
        return false;
    }
    return self->sealed ||
           (work(self, error) &&
            (alone || (comm->agree(true) && (!leads || hs_draft_open(self->draft, 0, error)))));
}

bool
hs_execution_is_sealed(const hs_execution_t *self)
{
    return self->sealed;
}

void
hs_execution_free(hs_execution_t *self)
{
    size_t num_points = self->job->study->points->len;
    for (size_t i = 0; self->unsaved != NULL && i < num_points * self->manifest.num_shards; i++) {
        hs_shard_free(self->unsaved[i]);
    }
    for (size_t point = 0; point < num_points; point++) {
        self->job->models[point]->totals.folder = NULL;
    }
    g_clear_pointer(&self->draft, hs_draft_free);
    bool resumable = !self->published && (self->sealed || hs_workspace_has_work(self->workspace));
    if (self->workspace->lock >= 0 && !resumable) {
        hs_workspace_remove(self->workspace);
    }
    hs_workspace_free(self->workspace);
    g_free(self->unsaved);
    g_free(self);
}
