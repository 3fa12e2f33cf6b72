/* The table of single horses. */
#include "analysis/export/final_horses.h"
#include "analysis/export/sample.h"
#include "analysis/export/stats.h"
#include "core/horse/epigenome.h"

/* One row. */
typedef struct {
    size_t replicate, record;
    size_t place; /* in the sample, or if `whole`, in its herd */
    bool whole;
    const hs_horse_t *horse;
    const char *values;
    hs_deltas_t deltas;
} horse_row_t;

static void
add_horse(hs_rows_t *rows, const hs_herd_view_t *view, const GArray *stand_ins,
          const horse_row_t *row)
{
    const hs_catalogue_t *catalogue = view->scenario->catalogue;
    g_autofree char *look = hs_horse_coat_text(row->horse, catalogue);
    g_autofree char *code = hs_horse_code(row->horse, catalogue);
    uint32_t generation = hs_view_generation(view, row->record);
    hs_rows_begin(rows, view);
    hs_rows_text(rows, row->whole ? "whole" : "sample");
    hs_rows_number(rows, (double) row->replicate);
    hs_rows_herd(rows, view);
    hs_rows_number(rows, generation);
    hs_rows_number(rows, row->whole ? (double) row->place : NAN);
    hs_rows_text(rows, hs_horse_is_stallion(row->horse, catalogue) ? "stallion" : "mare");
    hs_rows_text(rows, look);
    hs_rows_text(rows, code);
    hs_rows_text(rows, row->whole ? "" : row->values);
    hs_rows_text(rows, row->whole ? row->values : "");
    hs_rows_text(rows, look);
    hs_rows_stats(rows, view->scenario, row->horse, row->deltas, stand_ins, generation == 0,
                  hs_random_keyed(view->results->seed, row->replicate, generation, row->place + 1));
}

static hs_deltas_t
sampled_deltas(const hs_catalogue_t *catalogue, const char *epigenome)
{
    g_autoptr(hs_epigenome_code_t) code = hs_epigenome_code_parse(catalogue, epigenome, NULL, NULL);
    hs_deltas_t deltas = hs_deltas_unknown();
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        for (int slot = 0; code != NULL && gene->kind == HS_KIND_BODY_STAT && slot < 2; slot++) {
            deltas.of[gene->stat][slot] =
                hs_epigenome_code_number(code, gene, slot, gene->tracked_value);
        }
    }
    return deltas;
}

static void
export_sample(const hs_export_job_t *job, const GArray *stand_ins, size_t stage, size_t record)
{
    hs_herd_view_t view = job->view;
    hs_findings_add(
        job->rows->findings, HS_NOTE, "sample", NULL, "These are a sample of up to %d %s a herd.%s",
        HS_SAMPLE_SIZE, stage == 0 ? "founders" : "final horses",
        stage == 0
            ? ""
            : " To keep the whole last generation, add 'record: {horses: true}' to the scenario.");
    for (view.herd = 0; view.herd < view.scenario->num_herds && job->rows->error == NULL;
         view.herd++) {
        g_autoptr(GArray) sample =
            hs_view_sample(&view, stage, job->rows->findings, &job->rows->error);
        HS_FOR_EACH (const hs_sampled_horse_t, entry, sample) {
            size_t replicate =
                entry->slot % (size_t) MIN(view.scenario->replicates, HS_SAMPLE_SIZE);
            if (job->rows->replicate >= 0 && replicate != (size_t) job->rows->replicate) {
                continue;
            }
            horse_row_t row = { replicate,
                                record,
                                entry->slot,
                                false,
                                &entry->horse,
                                entry->epigenome,
                                sampled_deltas(view.scenario->catalogue, entry->epigenome) };
            add_horse(job->rows, &view, stand_ins, &row);
        }
    }
}

/* "hued_pangare:hue=164.2 agouti:shade=0.31" */
static char *
shown_values(const hs_herd_view_t *view, const hs_array_t *values, size_t place)
{
    GString *text = g_string_new("");
    for (size_t k = 0; values->size > 0 && k < values->shape[3]; k++) {
        double value = hs_number_at(values, 0, view->herd, place, k, 0);
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        if (!isnan(value)) {
            g_string_append_printf(text, "%s%s=%s", text->len > 0 ? " " : "",
                                   hs_view_array(view, HS_AXIS_FINAL_VALUE)->texts[k],
                                   g_ascii_formatd(number, sizeof number, "%.6g", value));
        }
    }
    return g_string_free(text, false);
}

/* A heterozygote shows its earlier allele's copy, so the file's slots are those of its pair. */
static hs_deltas_t
final_deltas(const hs_herd_view_t *view, const hs_array_t *values, size_t place)
{
    hs_deltas_t deltas = hs_deltas_unknown();
    for (size_t k = 0; values->size > 0 && k < values->shape[3]; k++) {
        const char *label = hs_view_array(view, HS_AXIS_FINAL_VALUE)->texts[k];
        g_autofree char *key = g_strndup(label, strcspn(label, ":"));
        const hs_gene_t *gene = hs_catalogue_find(view->scenario->catalogue, key);
        for (size_t slot = 0; gene != NULL && gene->kind == HS_KIND_BODY_STAT && slot < 2; slot++) {
            deltas.of[gene->stat][slot] = hs_number_at(values, 0, view->herd, place, k, slot);
        }
    }
    return deltas;
}

static void
export_final(const hs_export_job_t *job, const GArray *stand_ins)
{
    g_auto(hs_final_horses_t) at = hs_final_horses(job, HS_DATA_FINAL_VALUES);
    while (hs_next_final_horse(&at)) {
        g_autofree char *shown = shown_values(&at.view, at.beside, at.place);
        horse_row_t row = { at.replicate,
                            at.view.num_records - 1,
                            at.place,
                            true,
                            &at.horse,
                            shown,
                            final_deltas(&at.view, at.beside, at.place) };
        add_horse(job->rows, &at.view, stand_ins, &row);
    }
}

void
hs_export_horses(const hs_export_job_t *job)
{
    const hs_herd_view_t *view = &job->view;
    hs_rows_start(job->rows,
                  HS_NAMES("source", "replicate", "herd", "generation", "place", "sex", "coat",
                           "genotype", "epigenome", "shown_values", "look", HS_STAT_COLUMNS));
    if (job->first == job->end) {
        return;
    }
    const char *eyes = hs_view_eyes_note(view);
    if (eyes != NULL) {
        hs_findings_add(job->rows->findings, HS_NOTE, "eyes", NULL, "%s", eyes);
    }
    g_autoptr(GArray) stand_ins = hs_stand_ins(view);
    if (job->end < view->num_records) {
        if (job->first == 0) {
            export_sample(job, stand_ins, 0, 0);
        } else if (job->rows->error == NULL) {
            (void) hs_fail(&job->rows->error,
                           "--generation: horses are kept only of generation 0 and of the last.");
        }
    } else if (view->scenario->record_horses && hs_view_array(view, HS_AXIS_REPLICATE)->size > 0) {
        hs_findings_add(job->rows->findings, HS_NOTE, "whole", NULL,
                        "These are all the horses of the last generation.");
        export_final(job, stand_ins);
    } else {
        export_sample(job, stand_ins, 1, view->num_records - 1);
    }
}
