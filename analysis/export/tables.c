/* The tables of shares, counts and checks. */
#include "analysis/export/rows.h"
#include "analysis/summary/foals.h"
#include "analysis/summary/verdicts.h"

/* The text cells of a row, after its herd and generation. Either may be NULL. */
typedef struct {
    const char *key, *name;
    size_t index;
} row_label_t;

/* Those that --gene keeps. */
static GArray *
chosen_labels(const hs_export_job_t *job)
{
    GArray *labels = g_array_new(false, false, sizeof(row_label_t));
    for (size_t k = 0; k < hs_view_labels(&job->view, job->kind); k++) {
        hs_label_parts_t parts = hs_view_label(&job->view, job->kind, k);
        g_array_append_vals(labels, &(row_label_t){ parts.key, parts.name, k },
                            hs_rows_keep_gene(job->rows, parts.key));
    }
    return labels;
}

/* The herds and kept records of a point, in turn. */
typedef struct {
    hs_herd_view_t view;
    size_t record, step;
} cursor_t;

static bool
next_record(const hs_export_job_t *job, cursor_t *at)
{
    size_t records = job->end - job->first;
    if (at->step >= records * job->view.scenario->num_herds || job->rows->error != NULL) {
        return false;
    }
    hs_progress_add(job->progress, 1 / (double) (records * job->view.scenario->num_herds));
    at->record = job->first + at->step % records;
    at->view.herd = at->step++ / records;
    at->view.own = hs_scenario_herd(at->view.scenario, at->view.herd);
    return true;
}

/* `replicate` is NaN in a table over all of them. */
static void
begin_row(hs_rows_t *rows, const cursor_t *at, double replicate, row_label_t label)
{
    hs_rows_begin(rows, &at->view);
    if (!isnan(replicate)) {
        hs_rows_number(rows, replicate);
    }
    hs_rows_herd(rows, &at->view);
    hs_rows_number(rows, hs_view_generation(&at->view, at->record));
    if (label.key != NULL) {
        hs_rows_text(rows, label.key);
    }
    if (label.name != NULL) {
        hs_rows_text(rows, label.name);
    }
}

/* A cell for each dataset up to HS_NUM_DATASETS. */
static void
add_cells(hs_rows_t *rows, const cursor_t *at, size_t label, const hs_dataset_t *datasets)
{
    for (const hs_dataset_t *dataset = datasets; *dataset != HS_NUM_DATASETS; dataset++) {
        size_t index = hs_datasets[*dataset].rank > 2 ? label : 0;
        hs_rows_number(rows, hs_view_number(&at->view, *dataset, at->record, index));
    }
}

#define DATASETS(...) ((const hs_dataset_t[]){ __VA_ARGS__, HS_NUM_DATASETS })

void
hs_export_shares(const hs_export_job_t *job)
{
    hs_label_datasets_t of = hs_label_datasets[job->kind];
    hs_rows_start(job->rows, HS_NAMES("herd", "generation", "gene", hs_datasets[of.axis].name,
                                      "frequency", "spread", "herds_without", "herds_fixed",
                                      "living_herds", "standard_error"));
    g_autoptr(GArray) labels = chosen_labels(job);
    for (cursor_t at = { .view = job->view }; next_record(job, &at);) {
        HS_FOR_EACH (const row_label_t, label, labels) {
            begin_row(job->rows, &at, NAN, *label);
            add_cells(job->rows, &at, label->index,
                      DATASETS(of.frequency, of.spread, of.lost, of.fixed, HS_DATA_LIVING));
            hs_rows_number(job->rows,
                           hs_share_estimate(&at.view, job->kind, at.record, label->index).error);
        }
    }
}

void
hs_export_counts(const hs_export_job_t *job)
{
    hs_label_datasets_t of = hs_label_datasets[job->kind];
    hs_rows_start(job->rows, HS_NAMES("replicate", "herd", "generation", "gene",
                                      hs_datasets[of.axis].name, "count", "horses", "stallions"));
    g_autoptr(GArray) labels = chosen_labels(job);
    hs_replicates_t kept = hs_export_replicates(job);
    for (size_t replicate = kept.first; replicate < kept.end && job->rows->error == NULL;
         replicate++) {
        g_autoptr(hs_array_t) counts = hs_export_slice(job, of.count, replicate);
        g_autoptr(hs_array_t) horses = hs_export_slice(job, HS_DATA_HORSES, replicate);
        g_autoptr(hs_array_t) stallions = hs_export_slice(job, HS_DATA_STALLIONS, replicate);
        hs_progress_t part = hs_progress_step(job->progress, kept.share);
        hs_export_job_t one = *job;
        one.progress = &part;
        for (cursor_t at = { .view = job->view }; next_record(&one, &at);) {
            double size = hs_number_at(horses, 0, at.view.herd, at.record);
            double sires = hs_number_at(stallions, 0, at.view.herd, at.record);
            const double *row = &hs_number_at(counts, 0, at.view.herd, at.record);
            HS_FOR_EACH (const row_label_t, label, labels) {
                begin_row(job->rows, &at, (double) replicate, *label);
                hs_rows_number(job->rows, row[label->index]);
                hs_rows_number(job->rows, size);
                hs_rows_number(job->rows, sires);
            }
        }
    }
}

/* Narrows the herd's foals to the cursor's record, and reads them at its first. */
static void
cover_record(const hs_export_job_t *job, const cursor_t *at, hs_stored_foals_t **kept)
{
    if (at->record == job->first) {
        g_clear_pointer(kept, hs_stored_foals_free);
        *kept = hs_stored_foals_new(&at->view);
    }
    hs_stored_foals_cover(*kept, at->record, at->record + 1);
}

void
hs_export_herds(const hs_export_job_t *job)
{
    hs_rows_start(job->rows,
                  HS_NAMES("herd", "generation", "living_herds", "died_out", "gave_up", "horses",
                           "stallions", "born", "sold", "living_herds_standard_error",
                           "died_out_standard_error", "gave_up_standard_error",
                           "born_standard_error", "sold_standard_error"));
    g_autoptr(hs_stored_foals_t) kept = NULL;
    for (cursor_t at = { .view = job->view }; next_record(job, &at);) {
        cover_record(job, &at, &kept);
        begin_row(job->rows, &at, NAN, (row_label_t){ 0 });
        add_cells(job->rows, &at, 0,
                  DATASETS(HS_DATA_LIVING, HS_DATA_DIED_OUT, HS_DATA_GAVE_UP, HS_DATA_TOTAL_HORSES,
                           HS_DATA_TOTAL_STALLIONS, HS_DATA_TOTAL_BORN, HS_DATA_TOTAL_SOLD));
        const hs_dataset_t endings[] = { HS_DATA_LIVING, HS_DATA_DIED_OUT, HS_DATA_GAVE_UP };
        for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
            hs_rows_number(job->rows,
                           hs_herd_count_estimate(&at.view, endings[i], at.record).error);
        }
        hs_rows_number(job->rows,
                       at.record > 0 ? hs_foal_count_estimate(kept, HS_BORN_FOALS).error : 0);
        hs_rows_number(job->rows, hs_foal_count_estimate(kept, HS_SOLD_FOALS).error);
    }
}

void
hs_export_losses(const hs_export_job_t *job)
{
    hs_rows_start(job->rows, HS_NAMES("herd", "generation", "gene", "stage", "lost", "conceived",
                                      "share", "standard_error"));
    const hs_array_t *causes = hs_view_array(&job->view, HS_AXIS_CAUSE);
    g_autoptr(hs_stored_foals_t) kept = NULL;
    for (cursor_t at = { .view = job->view }; next_record(job, &at);) {
        cover_record(job, &at, &kept);
        double conceived = hs_view_conceived(&at.view, at.record);
        for (size_t cause = 0; at.record > 0 && cause < causes->size; cause++) {
            if (hs_rows_keep_gene(job->rows, causes->texts[cause])) {
                const char *stage =
                    hs_view_is_infertility(&at.view, cause)
                        ? "mating"
                        : hs_view_array(&at.view, HS_DATA_CAUSE_STAGE)->texts[cause];
                begin_row(job->rows, &at, NAN, (row_label_t){ causes->texts[cause], stage, cause });
                hs_rows_number(job->rows,
                               hs_view_number(&at.view, HS_DATA_LOST_BY_GENE, at.record, cause));
                hs_rows_number(job->rows, conceived);
                hs_estimate_t share = hs_cause_estimate(kept, cause);
                hs_rows_estimate(job->rows, share);
                hs_rows_number(job->rows, share.error);
            }
        }
    }
}

void
hs_export_numbers(const hs_export_job_t *job)
{
    hs_rows_start(job->rows,
                  HS_NAMES("herd", "generation", "number", "mean", "spread", "deviation", "in_band",
                           "standard_error", "deviation_standard_error", "in_band_standard_error"));
    const hs_array_t *names = hs_view_array(&job->view, HS_AXIS_NUMBER);
    for (cursor_t at = { .view = job->view }; next_record(job, &at);) {
        for (size_t i = 0; i < names->size; i++) {
            hs_estimate_t mean = hs_number_estimate(&at.view, HS_DATA_NUMBER_MEAN, at.record, i);
            hs_estimate_t deviation =
                hs_number_estimate(&at.view, HS_DATA_NUMBER_DEVIATION, at.record, i);
            hs_estimate_t in_band =
                hs_number_estimate(&at.view, HS_DATA_NUMBER_IN_BAND, at.record, i);
            begin_row(job->rows, &at, NAN, (row_label_t){ NULL, names->texts[i], i });
            hs_rows_estimate(job->rows, mean);
            add_cells(job->rows, &at, i, DATASETS(HS_DATA_NUMBER_SPREAD));
            hs_rows_estimate(job->rows, deviation);
            hs_rows_estimate(job->rows, in_band);
            hs_rows_number(job->rows, mean.error);
            hs_rows_number(job->rows, deviation.error);
            hs_rows_number(job->rows, in_band.error);
        }
    }
}

void
hs_export_checks(const hs_export_job_t *job)
{
    hs_herd_view_t view = job->view;
    hs_rows_t *rows = job->rows;
    const char *columns[HS_NUM_CHECK_NUMBERS + 7] = { "name",
                                                      "herd",
                                                      "generation",
                                                      "verdict",
                                                      [HS_NUM_CHECK_NUMBERS + 4] = "explanation",
                                                      "standard_error" };
    for (size_t i = 0; i < HS_NUM_CHECK_NUMBERS; i++) {
        columns[4 + i] = strchr(hs_datasets[hs_check_datasets[i]].name, '/') + 1;
    }
    hs_rows_start(rows, columns);
    for (size_t index = 0; index < view.scenario->checks->len; index++) {
        const hs_check_t *check = hs_scenario_check(view.scenario, index);
        view.herd = check->herd;
        hs_rows_begin(rows, &view);
        hs_rows_text(rows, check->name);
        hs_rows_herd(rows, &view);
        hs_rows_number(rows, check->generation);
        hs_rows_text(rows, hs_view_array(&view, HS_DATA_CHECK_VERDICT)->texts[index]);
        for (size_t i = 0; i < HS_NUM_CHECK_NUMBERS; i++) {
            hs_rows_number(rows, hs_view_array(&view, hs_check_datasets[i])->numbers[index]);
        }
        hs_rows_text(rows, hs_view_array(&view, HS_DATA_CHECK_EXPLANATION)->texts[index]);
        hs_rows_number(rows, hs_check_error(&view, index));
    }
    for (view.herd = 0; view.herd < view.scenario->num_herds; view.herd++) {
        const char *fault = hs_view_array(&view, HS_DATA_SELF_TEST)->texts[view.herd];
        if (*fault != '\0') {
            hs_findings_add(rows->findings, HS_WARNING, "self-test", NULL, "%s", fault);
        }
    }
}
