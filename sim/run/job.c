#include "sim/run/job.h"

#include "core/embedded.h"
#include "core/text/words.h"
#include "sim/results/checksum.h"
#include "sim/run/pilot.h"
#include "sim/run/used_genes.h"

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
    const hs_game_files_t *game = self->sources->game_files;
    if (game != NULL) {
        add_text(sum, game->version != NULL ? game->version : "");
    }
    for (size_t i = 0; game != NULL && i < game->list->len; i++) {
        const hs_game_file_t *file = game->list->pdata[i];
        if (file->used && file->text != NULL) {
            add_text(sum, file->text);
        }
    }
    for (size_t point = 0; point < self->study->points->len; point++) {
        const hs_model_t *model = self->models[point];
        const uint64_t shape[] = { model->scenario->replicates, model->batch_size,
                                   model->genome.stride, model->totals.size,
                                   self->schemas[point].lengths[HS_AXIS_REPLICATE] };
        g_checksum_update(sum, (const guchar *) shape, sizeof shape);
    }
    return g_strdup(g_checksum_get_string(sum));
}

static bool
plan_point(hs_job_t *self, size_t point, hs_memo_t *memo, GError **error)
{
    const double most_default_retries = 100e6;
    hs_scenario_t *scenario = self->study->points->pdata[point];
    g_autoptr(GArray) retries = hs_pilot(scenario, memo);
    double fit = most_default_retries / self->study->points->len /
                 hs_total_retries(retries, scenario->generations);
    if (!scenario->replicates_given && fit < (double) scenario->replicates) {
        scenario->replicates = (uint64_t) ceil(fit);
    }
    self->models[point] = hs_model_of_point(scenario, self->study->points->len, memo, error);
    if (self->models[point] == NULL) {
        return false;
    }
    hs_schema_init(&self->schemas[point], self->models[point], self->study->points->len);
    hs_cost_model_init(&self->costs[point], self->models[point], retries);
    return true;
}

/* The error is that of the first point that has one. */
static bool
plan_points(hs_job_t *self, GError **error)
{
    size_t num_points = self->study->points->len;
    size_t failed = num_points;
#pragma omp parallel if (num_points > 1)
    {
        g_autoptr(hs_memo_t) memo = hs_memo_new();
#pragma omp for schedule(dynamic) reduction(min : failed)
        for (size_t point = 0; point < num_points; point++) {
            if (point < failed && !plan_point(self, point, memo, NULL)) {
                failed = point;
            }
        }
    }
    g_autoptr(hs_memo_t) memo = hs_memo_new();
    return failed == num_points || plan_point(self, failed, memo, error);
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
    HS_FOR_EACH_POINTER (const hs_scenario_t, scenario, study->points) {
        records += (scenario->generations / scenario->record_every + 1) * scenario->num_herds;
    }
    if (records > HS_MAX_RECORDS) {
        return hs_fail_null(
            error,
            "%s: this would record %s generations over all herds and sweep points; the "
            "limit is %s. Record fewer with 'record: {every: 10}'.",
            study->path, hs_count_text(records).text, hs_count_text(HS_MAX_RECORDS).text);
    }
    if (!plan_points(self, error)) {
        return NULL;
    }
    if (study->catalogue->game != NULL) {
        hs_mark_used_genes(study, self->models, sources);
    }
    self->fingerprint = fingerprint(self);
    return g_steal_pointer(&self);
}

void
hs_job_free(hs_job_t *self)
{
    for (size_t point = 0; point < self->study->points->len; point++) {
        hs_cost_model_clear(&self->costs[point]);
        g_clear_pointer(&self->models[point], hs_model_free);
    }
    g_free(self->models);
    g_free(self->schemas);
    g_free(self->costs);
    g_free(self->fingerprint);
    g_free(self);
}

static double
point_work(const hs_job_t *self, size_t point)
{
    return self->costs[point].whole * (double) self->models[point]->scenario->replicates;
}

double
hs_job_share(const hs_job_t *self, size_t point)
{
    double all = 0;
    for (size_t other = 0; other < self->study->points->len; other++) {
        all += point_work(self, other);
    }
    return point_work(self, point) / all;
}

bool
hs_job_point_is_small(const hs_job_t *self, size_t point, int threads)
{
    const uint64_t most_total_bytes = 10 << 20;
    const hs_model_t *model = self->models[point];
    return model->capacity <= HS_SEGMENT &&
           model->totals.size * sizeof(uint64_t) <= most_total_bytes &&
           hs_job_share(self, point) * fmin(4.0 * threads, (double) hs_model_batches(model)) < 1;
}
