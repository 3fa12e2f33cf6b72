#include "sim/run/job.h"

#include "core/embedded.h"
#include "core/text/atomic_file.h"
#include "core/text/words.h"
#include "sim/results/checksum.h"
#include "sim/results/results.h"
#include "sim/run/checkpoint.h"
#include "sim/run/pilot.h"
#include "sim/run/workspace.h"

static void
add_text(GChecksum *sum, const char *text)
{
    uint64_t hash = hs_hash(text, strlen(text));
    g_checksum_update(sum, (const guchar *) &hash, sizeof hash);
}

static char *
fingerprint(const hs_job_t *self)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(sum, HS_VERSION);
    const hs_embedded_t *built_in[] = { hs_gene_files, hs_class_files };
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++) {
        for (const hs_embedded_t *file = built_in[i]; file->name != NULL; file++) {
            add_text(sum, file->name);
            add_text(sum, file->text);
        }
    }
    for (size_t i = 0; i < self->sources->texts->len; i++) {
        add_text(sum, self->sources->texts->pdata[i]);
    }
    for (size_t point = 0; point < self->study->points->len; point++) {
        const hs_model_t *model = self->models[point];
        const uint64_t shape[] = { model->scenario->replicates, model->batch_size,
                                   model->genome.stride, model->totals.size };
        g_checksum_update(sum, (const guchar *) shape, sizeof shape);
    }
    return g_strdup(g_checksum_get_string(sum));
}

static bool
plan_point(hs_job_t *self, size_t point, GError **error)
{
    const double most_default_retries = 100e6;
    hs_scenario_t *scenario = self->study->points->pdata[point];
    g_autoptr(GArray) retries = hs_pilot(scenario);
    double fit = most_default_retries / self->study->points->len /
                 hs_total_retries(retries, scenario->generations);
    if (!scenario->replicates_given && fit < (double) scenario->replicates) {
        scenario->replicates = (uint64_t) ceil(fit);
    }
    self->models[point] = hs_model_new(scenario, 0, error);
    if (self->models[point] == NULL) {
        return false;
    }
    hs_schema_init(&self->schemas[point], self->models[point]);
    hs_cost_model_init(&self->works[point], self->models[point], retries);
    return true;
}

hs_job_t *
hs_job_new(const hs_study_t *study, const hs_sources_t *sources, GError **error)
{
    size_t num_points = study->points->len;
    g_autoptr(hs_job_t) self = g_new(hs_job_t, 1);
    *self = (hs_job_t){ study,
                        sources,
                        g_new0(hs_model_t *, num_points),
                        g_new0(hs_schema_t, num_points),
                        g_new0(hs_cost_model_t, num_points),
                        NULL };
    uint64_t records = 0;
    for (size_t point = 0; point < num_points; point++) {
        const hs_scenario_t *scenario = study->points->pdata[point];
        records += (scenario->generations / scenario->record_every + 1) * scenario->num_herds;
    }
    if (records > HS_MAX_RECORDS) {
        (void) hs_fail(error,
                       "%s: this would record %s generations over all herds and sweep points; the "
                       "limit is %s. Record fewer with 'record: {every: 10}'.",
                       study->path, hs_count_text(records).text,
                       hs_count_text(HS_MAX_RECORDS).text);
        return NULL;
    }
    for (size_t point = 0; point < num_points; point++) {
        if (!plan_point(self, point, error)) {
            return NULL;
        }
    }
    self->fingerprint = fingerprint(self);
    return g_steal_pointer(&self);
}

void
hs_job_free(hs_job_t *self)
{
    for (size_t point = 0; point < self->study->points->len; point++) {
        hs_schema_clear(&self->schemas[point]);
        hs_cost_model_clear(&self->works[point]);
        g_clear_pointer(&self->models[point], hs_model_free);
    }
    g_free(self->models);
    g_free(self->schemas);
    g_free(self->works);
    g_free(self->fingerprint);
    g_free(self);
}

typedef struct {
    hs_job_t *job;
    const hs_job_options_t *options;
    hs_communicator_t comm;
    hs_workspace_t *workspace;
    hs_manifest_t manifest;
    bool has_manifest; /* on disk, so that the run can be resumed */
    bool sealed;       /* the draft is whole, and only lacks its name */
    hs_draft_t *draft;
    int64_t next_save;
    hs_shard_t **unsaved; /* by point and shard */
} run_t;

static bool
takes_seed(const hs_job_options_t *options, uint64_t seed)
{
    return options->has_seed ? seed == options->seed : options->resume;
}

/* Whether the file is the results of this job, with the options's seed or one that it may take up.
 */
static bool
holds_job(const char *path, const hs_job_t *job, const hs_job_options_t *options)
{
    g_autoptr(hs_results_t) results =
        hs_checksum_right(path) ? hs_results_load(path, job->study, NULL) : NULL;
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

/* Sets `has_manifest` if there is saved work of this run. */
static bool
look_for_saved_work(run_t *self, GPtrArray *findings, GError **error)
{
    const hs_job_options_t *options = self->options;
    hs_manifest_t saved;
    if (!hs_workspace_has_work(self->workspace)) {
        return true;
    }
    bool read = hs_workspace_read(self->workspace, &saved, options->resume ? error : NULL);
    bool same_scenario = read && strcmp(saved.fingerprint, self->job->fingerprint) == 0;
    if (same_scenario && takes_seed(options, saved.seed)) {
        self->manifest = saved;
        self->has_manifest = true;
        return true;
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
                   "leave out --resume to start afresh.",
                   options->output,
                   same_scenario
                       ? "the seed has changed"
                       : "the scenario, a file that it reads or herdsim itself has changed");
}

/* Rank 0 takes up the saved run, or starts a new one. */
static bool
set_up(run_t *self, GPtrArray *findings, GError **error)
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
    self->manifest.num_shards = (uint64_t) self->comm.size;
    if (!look_for_saved_work(self, findings, error)) {
        return false;
    }
    if (self->has_manifest) {
        return hs_draft_load(self->draft, true, error);
    }
    hs_workspace_empty(self->workspace);
    /* Again, since a run that held the lock until now may have finished. */
    return hs_file_check_writable(options->output, job->sources, options->replace, error) &&
           hs_draft_create(self->draft, job->sources, self->manifest.seed, job->fingerprint, error);
}

/* A saved shard vouches for what it wrote to the draft, so that goes to disk first. */
static bool
secure(run_t *self, GError **error)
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
plan_next_save(run_t *self)
{
    self->next_save =
        g_get_monotonic_time() + (int64_t) (self->options->save_seconds * G_USEC_PER_SEC);
}

static char *
shard_stamp(const run_t *self, const char *path)
{
    return g_strdup_printf("%s %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %s",
                           self->manifest.fingerprint, self->manifest.seed,
                           self->manifest.num_shards, strrchr(path, '/'));
}

static bool
save(run_t *self, GError **error)
{
    if (!secure(self, error)) {
        return false;
    }
    uint64_t num_shards = self->manifest.num_shards;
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
new_shard(const run_t *self, size_t point, uint64_t number)
{
    uint64_t num_shards = self->manifest.num_shards;
    g_assert(num_shards > 0);
    return hs_shard_new(self->job->models[point], &self->job->works[point],
                        (number + num_shards - point % num_shards) % num_shards, num_shards);
}

static bool
load_shard(const run_t *self, hs_shard_t *shard, size_t point, uint64_t number, GError **error)
{
    g_autofree char *path = hs_workspace_shard_path(self->workspace, point, number);
    g_autofree char *stamp = shard_stamp(self, path);
    return hs_shard_load(shard, path, stamp, self->draft, &self->options->threading, error);
}

static bool
work_on_shard(run_t *self, size_t point, uint64_t number, const hs_thread_options_t *threading,
              GError **error)
{
    g_autoptr(hs_shard_t) loaded = new_shard(self, point, number);
    double work = hs_shard_work_left(loaded);
    if (!load_shard(self, loaded, point, number, error)) {
        return false;
    }
    hs_progress_skip(threading->progress, work - hs_shard_work_left(loaded));
    if (hs_shard_done(loaded)) {
        return true;
    }
    hs_shard_t *shard = self->unsaved[point * self->manifest.num_shards + number] =
        g_steal_pointer(&loaded);
    hs_sink_t sink = { &self->job->schemas[point], self->draft, &shard->journal, 0 };
    for (bool done = false; !done;) {
        hs_shard_work(shard, threading, &sink, self->next_save);
        done = hs_shard_done(shard);
        bool stopped = threading->stop != NULL && g_atomic_int_get(threading->stop);
        if (!hs_sink_check(&sink, error) ||
            ((stopped || g_get_monotonic_time() >= self->next_save) && !save(self, error))) {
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

static double
point_work(const hs_job_t *job, size_t point)
{
    return job->works[point].whole * (double) job->models[point]->scenario->replicates;
}

static bool
work(run_t *self, GError **error)
{
    hs_job_t *job = self->job;
    self->unsaved = g_new0(hs_shard_t *, job->study->points->len * self->manifest.num_shards);
    plan_next_save(self);
    double own_work = 0;
    for (size_t point = 0; point < job->study->points->len; point++) {
        own_work += point_work(job, point) / self->comm.size;
    }
    bool well = true;
    for (size_t point = 0; well && point < job->study->points->len; point++) {
        hs_model_reseed(job->models[point], self->manifest.seed);
        job->models[point]->totals.folder = self->workspace->folder;
        hs_thread_options_t threading = self->options->threading;
        hs_progress_t step =
            hs_progress_step(threading.progress, point_work(job, point) / own_work);
        threading.progress = threading.progress != NULL ? &step : NULL;
        for (uint64_t number = (uint64_t) self->comm.rank;
             well && number < self->manifest.num_shards; number += (uint64_t) self->comm.size) {
            well = work_on_shard(self, point, number, &threading, error);
        }
    }
    /* The other ranks hand in their shards through the workspace. */
    return well && (self->comm.rank == 0 || save(self, error));
}

static bool
finish_point(run_t *self, size_t point, GError **error)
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
                                   "a portion of the run is missing from %s. All ranks must see "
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
    hs_write_totals(&sink, whole->totals, hs_num_threads(&self->options->threading));
    self->options->judge(self->job, point, whole->totals, &sink);
    return hs_sink_check(&sink, error);
}

static bool
finish(run_t *self, GError **error)
{
    if (self->comm.size > 1 && !hs_draft_open(self->draft, error)) {
        return false;
    }
    for (size_t point = 0; point < self->job->study->points->len; point++) {
        if (!finish_point(self, point, error)) {
            return false;
        }
    }
    self->sealed = hs_draft_seal(self->draft, error);
    return self->sealed;
}

static bool
publish(run_t *self, GError **error)
{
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
    return cause == NULL;
}

/* Rank 0 tells the others what they are running, once they could resume it. */
static bool
gather_team(run_t *self, GError **error)
{
    bool leads = self->comm.rank == 0;
    if (leads && !self->sealed && !secure(self, error)) {
        return false;
    }
    self->comm.agree(true);
    self->comm.broadcast(&self->manifest, sizeof self->manifest);
    self->has_manifest = true;
    self->sealed = self->manifest.num_shards == 0;
    if (strcmp(self->job->fingerprint, self->manifest.fingerprint) != 0) {
        return hs_fail(
            error,
            "rank %d has another scenario, file or herdsim than rank 0. All must read the same.",
            self->comm.rank);
    }
    return leads || self->sealed || hs_draft_load(self->draft, false, error);
}

bool
hs_job_run(hs_job_t *self, const hs_job_options_t *options, GPtrArray *findings, GError **error)
{
    g_autoptr(hs_workspace_t) workspace = hs_workspace_new(options->output);
    hs_communicator_t comm =
        options->comm != NULL ? *options->comm : (hs_communicator_t){ .size = 1 };
    bool leads = comm.rank == 0;
    bool alone = comm.size == 1;
    run_t run = { self, options, comm, workspace,
                  .draft = hs_draft_new(workspace->draft, self->study, self->schemas, !alone) };
    bool well = (!leads || set_up(&run, findings, error)) && (alone || gather_team(&run, error)) &&
                (run.sealed || (work(&run, error) && (alone || comm.agree(true)) &&
                                (!leads || finish(&run, error))));
    /* Some file systems cannot rename a file that is open. */
    hs_draft_free(run.draft);
    well = well && (!leads || publish(&run, error));
    for (size_t point = 0; point < self->study->points->len; point++) {
        for (size_t i = 0; run.unsaved != NULL && i < run.manifest.num_shards; i++) {
            hs_shard_free(run.unsaved[point * run.manifest.num_shards + i]);
        }
        self->models[point]->totals.folder = NULL;
    }
    g_free(run.unsaved);
    if (workspace->lock >= 0 && (well || !(run.sealed || hs_workspace_has_work(workspace)))) {
        hs_workspace_remove(workspace);
    }
    return well;
}
