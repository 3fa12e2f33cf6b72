/* The tables of shares, counts and checks. */
#include "analysis/export/rows.h"

static const char *const KIND_NAMES[] = { "allele", "pair", "outcome" };

typedef struct {
    size_t index;
    char *key;
    const char *name;
} split_label_t;

static void
split_label_clear(void *data)
{
    g_free(((split_label_t *) data)->key);
}

/* Those that --gene keeps. */
static GArray *
chosen_labels(const hs_export_job_t *job)
{
    GArray *labels = g_array_new(false, false, sizeof(split_label_t));
    g_array_set_clear_func(labels, split_label_clear);
    for (size_t k = 0; k < hs_view_labels(&job->view, job->kind); k++) {
        hs_label_parts_t parts = hs_view_label(&job->view, job->kind, k);
        g_autofree char *key = g_strndup(parts.text, strcspn(parts.text, ":"));
        if (job->rows->gene == NULL || strcmp(key, job->rows->gene) == 0) {
            g_array_append_vals(labels, &(split_label_t){ k, g_steal_pointer(&key), parts.name },
                                1);
        }
    }
    return labels;
}

/* The herds and kept records of a point, in turn. */
typedef struct {
    hs_herd_view_t view;
    size_t record;
} place_t;

static bool
next_place(const hs_export_job_t *job, size_t *step, place_t *place)
{
    size_t records = job->end - job->first;
    if (*step >= records * job->view.scenario->num_herds || job->rows->error != NULL) {
        return false;
    }
    hs_progress_add(job->progress, 1 / (double) (records * job->view.scenario->num_herds));
    *place = (place_t){ job->view, job->first + *step % records };
    place->view.herd = (*step)++ / records;
    return true;
}

/* `replicate` is NaN in a table over all of them. */
static void
begin_row(hs_rows_t *rows, const place_t *place, double replicate)
{
    hs_rows_begin(rows, &place->view);
    if (!isnan(replicate)) {
        hs_rows_number(rows, replicate);
    }
    hs_rows_herd(rows, &place->view);
    hs_rows_number(rows, hs_view_generation(&place->view, place->record));
}

static void
add_datasets(hs_rows_t *rows, const place_t *place, size_t label, const hs_dataset_t *datasets,
             size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hs_rows_number(rows, hs_view_number(&place->view, datasets[i], place->record,
                                            hs_datasets[datasets[i]].rank > 2 ? label : 0));
    }
}

void
hs_export_shares(const hs_export_job_t *job)
{
    hs_rows_start(job->rows, job->view.results->study,
                  HS_NAMES("herd", "generation", "gene", KIND_NAMES[job->kind], "frequency",
                           "spread", "herds_without", "herds_fixed", "living_herds"));
    const hs_dataset_t datasets[] = { hs_label_datasets[job->kind].frequency,
                                      hs_label_datasets[job->kind].spread,
                                      hs_label_datasets[job->kind].lost,
                                      hs_label_datasets[job->kind].fixed, HS_DATA_LIVING };
    g_autoptr(GArray) labels = chosen_labels(job);
    place_t place;
    for (size_t step = 0; next_place(job, &step, &place);) {
        for (size_t i = 0; i < labels->len; i++) {
            const split_label_t *label = &g_array_index(labels, split_label_t, i);
            begin_row(job->rows, &place, NAN);
            hs_rows_text(job->rows, label->key);
            hs_rows_text(job->rows, label->name);
            add_datasets(job->rows, &place, label->index, datasets, G_N_ELEMENTS(datasets));
        }
    }
}

void
hs_export_counts(const hs_export_job_t *job)
{
    const hs_herd_view_t *view = &job->view;
    hs_rows_start(job->rows, view->results->study,
                  HS_NAMES("replicate", "herd", "generation", "gene", KIND_NAMES[job->kind],
                           "count", "horses", "stallions"));
    g_autoptr(GArray) labels = chosen_labels(job);
    size_t kept = hs_export_replicates(job);
    for (size_t replicate = 0; replicate < kept && job->rows->error == NULL; replicate++) {
        g_autoptr(hs_array_t) counts =
            hs_export_slice(job, hs_label_datasets[job->kind].count, replicate);
        g_autoptr(hs_array_t) horses = hs_export_slice(job, HS_DATA_HORSES, replicate);
        g_autoptr(hs_array_t) stallions = hs_export_slice(job, HS_DATA_STALLIONS, replicate);
        hs_progress_t part = hs_progress_step(job->progress, 1 / (double) kept);
        hs_export_job_t one = *job;
        one.progress = &part;
        place_t place;
        for (size_t step = 0; next_place(&one, &step, &place);) {
            double size = hs_number_at(horses, 0, place.view.herd, place.record);
            double sires = hs_number_at(stallions, 0, place.view.herd, place.record);
            const double *row = &hs_number_at(counts, 0, place.view.herd, place.record);
            for (size_t i = 0; i < labels->len; i++) {
                const split_label_t *label = &g_array_index(labels, split_label_t, i);
                begin_row(job->rows, &place, (double) replicate);
                hs_rows_text(job->rows, label->key);
                hs_rows_text(job->rows, label->name);
                hs_rows_number(job->rows, row[label->index]);
                hs_rows_number(job->rows, size);
                hs_rows_number(job->rows, sires);
            }
        }
    }
}

void
hs_export_herds(const hs_export_job_t *job)
{
    static const hs_dataset_t datasets[] = { HS_DATA_LIVING,          HS_DATA_DIED_OUT,
                                             HS_DATA_GAVE_UP,         HS_DATA_TOTAL_HORSES,
                                             HS_DATA_TOTAL_STALLIONS, HS_DATA_TOTAL_BORN,
                                             HS_DATA_TOTAL_SOLD };
    hs_rows_start(job->rows, job->view.results->study,
                  HS_NAMES("herd", "generation", "living_herds", "died_out", "gave_up", "horses",
                           "stallions", "born", "sold"));
    place_t place;
    for (size_t step = 0; next_place(job, &step, &place);) {
        begin_row(job->rows, &place, NAN);
        add_datasets(job->rows, &place, 0, datasets, G_N_ELEMENTS(datasets));
    }
}

void
hs_export_losses(const hs_export_job_t *job)
{
    hs_rows_start(job->rows, job->view.results->study,
                  HS_NAMES("herd", "generation", "gene", "stage", "lost", "conceived"));
    const hs_array_t *causes = hs_view_array(&job->view, HS_AXIS_CAUSE);
    place_t place;
    for (size_t step = 0; next_place(job, &step, &place);) {
        double conceived = hs_view_conceived(&place.view, place.record);
        for (size_t cause = 0; place.record > 0 && cause < causes->size; cause++) {
            if (job->rows->gene == NULL || strcmp(causes->texts[cause], job->rows->gene) == 0) {
                begin_row(job->rows, &place, NAN);
                hs_rows_text(job->rows, causes->texts[cause]);
                hs_rows_text(job->rows,
                             hs_view_is_infertility(&place.view, cause)
                                 ? "mating"
                                 : hs_view_array(&place.view, HS_DATA_CAUSE_STAGE)->texts[cause]);
                hs_rows_number(job->rows, hs_view_number(&place.view, HS_DATA_LOST_BY_GENE,
                                                         place.record, cause));
                hs_rows_number(job->rows, conceived);
            }
        }
    }
}

void
hs_export_numbers(const hs_export_job_t *job)
{
    static const hs_dataset_t datasets[] = { HS_DATA_NUMBER_MEAN, HS_DATA_NUMBER_SPREAD,
                                             HS_DATA_NUMBER_DEVIATION, HS_DATA_NUMBER_IN_BAND };
    hs_rows_start(
        job->rows, job->view.results->study,
        HS_NAMES("herd", "generation", "number", "mean", "spread", "deviation", "in_band"));
    const hs_array_t *names = hs_view_array(&job->view, HS_AXIS_NUMBER);
    place_t place;
    for (size_t step = 0; next_place(job, &step, &place);) {
        for (size_t number = 0; number < names->size; number++) {
            begin_row(job->rows, &place, NAN);
            hs_rows_text(job->rows, names->texts[number]);
            add_datasets(job->rows, &place, number, datasets, G_N_ELEMENTS(datasets));
        }
    }
}

void
hs_export_checks(const hs_export_job_t *job)
{
    hs_herd_view_t view = job->view;
    hs_rows_t *rows = job->rows;
    const char *columns[HS_NUM_CHECK_NUMBERS + 6] = { "name", "herd", "generation", "verdict",
                                                      [HS_NUM_CHECK_NUMBERS + 4] = "explanation" };
    for (size_t i = 0; i < HS_NUM_CHECK_NUMBERS; i++) {
        columns[4 + i] = strchr(hs_datasets[hs_check_datasets[i]].name, '/') + 1;
    }
    hs_rows_start(rows, view.results->study, columns);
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
    }
    for (view.herd = 0; view.herd < view.scenario->num_herds; view.herd++) {
        const char *fault = hs_view_array(&view, HS_DATA_SELF_TEST)->texts[view.herd];
        if (*fault != '\0') {
            hs_findings_add(rows->findings, HS_WARNING, "self-test", NULL, "%s", fault);
        }
    }
}
