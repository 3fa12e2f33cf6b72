#include "analysis/export/genotypes.h"

#include "analysis/export/final_horses.h"
#include "analysis/export/horse_names.h"
#include "sim/mating.h"

enum { MOST_HORSES = 20000000, MOST_PAIRS = 500000000 };

static void
clear_column(void *column)
{
    g_array_unref(((hs_gene_column_t *) column)->pairs);
}

hs_genotypes_t *
hs_genotypes_new(void)
{
    hs_genotypes_t *self = g_new(hs_genotypes_t, 1);
    *self = (hs_genotypes_t){ hs_owning_array(hs_gene_column_t, clear_column),
                              g_array_new(false, false, sizeof(hs_final_herd_t)),
                              g_array_new(false, false, sizeof(double)), g_string_chunk_new(1024) };
    return self;
}

void
hs_genotypes_free(hs_genotypes_t *self)
{
    g_array_unref(self->columns);
    g_array_unref(self->herds);
    g_array_unref(self->numbers);
    g_string_chunk_free(self->names);
    g_free(self);
}

/* A point that lacks another's gene is plain at it. */
static void
choose_genes(const hs_export_job_t *job)
{
    hs_rows_t *rows = job->rows;
    bool chosen[HS_MAX_GENES] = { false };
    double horses = 0;
    for (size_t point = 0; point < rows->study->points->len; point++) {
        hs_herd_view_t view = hs_view(job->view.results, point, 0);
        g_autoptr(GArray) genes = hs_view_genes(&view);
        HS_FOR_EACH (const hs_gene_labels_t, labels, genes) {
            const hs_gene_t *gene = labels->gene;
            if (gene != NULL && gene->kind != HS_KIND_SEX && !chosen[gene->index] &&
                hs_rows_keep_gene(rows, gene->key)) {
                chosen[gene->index] = true;
                hs_gene_column_t column = { gene, g_array_new(false, false, sizeof(hs_pair_t)) };
                g_array_append_val(rows->genotypes->columns, column);
            }
        }
        size_t replicates =
            rows->replicate >= 0 ? 1 : hs_view_array(&view, HS_AXIS_REPLICATE)->size;
        for (; view.scenario->record_horses && view.herd < view.scenario->num_herds; view.herd++) {
            horses += (double) replicates *
                      hs_view_number(&view, HS_DATA_TOTAL_HORSES, view.num_records - 1, 0) /
                      (double) view.scenario->replicates;
        }
    }
    if (horses > MOST_HORSES || horses * rows->genotypes->columns->len > MOST_PAIRS) {
        (void) hs_fail(&rows->error,
                       "the %s file would hold more than %s horses or %s pairs. Narrow it with "
                       "--replicate or --gene.",
                       rows->options->table, hs_count_text(MOST_HORSES).text,
                       hs_count_text(MOST_PAIRS).text);
    }
}

void
hs_gather_genotypes(const hs_export_job_t *job)
{
    hs_genotypes_t *self = job->rows->genotypes;
    const hs_scenario_t *scenario = job->view.scenario;
    if (job->view.point == 0) {
        choose_genes(job);
    }
    if (!scenario->record_horses) {
        return;
    }
    if (hs_view_eyes_note(&job->view) != NULL) {
        hs_findings_add(job->rows->findings, HS_NOTE, "eyes", NULL, "%s",
                        hs_view_eyes_note(&job->view));
    }
    g_autoptr(GPtrArray) herd_names = hs_herd_names(scenario);
    g_auto(hs_final_horses_t) at = hs_final_horses(job, HS_DATA_PEDIGREE);
    while (hs_next_final_horse(&at)) {
        if (at.place == 0) {
            hs_final_herd_t herd = {
                g_string_chunk_insert_const(self->names, herd_names->pdata[at.view.herd]),
                g_string_chunk_insert(self->names, hs_family_name(&at.view, at.replicate).text),
                self->numbers->len, self->numbers->len, self->numbers->len
            };
            g_array_append_val(self->herds, herd);
        }
        hs_final_herd_t *herd = &g_array_index(self->herds, hs_final_herd_t, self->herds->len - 1);
        herd->end++;
        herd->first_mare += hs_horse_is_stallion(&at.horse, scenario->catalogue);
        double number = at.beside->size == 0
                            ? (double) at.place
                            : hs_number_at(at.beside, 0, at.view.herd, scenario->generations,
                                           at.place, HS_OWN_ID);
        g_array_append_val(self->numbers, number);
        HS_FOR_EACH (hs_gene_column_t, column, self->columns) {
            g_array_append_val(column->pairs, at.horse.pairs[column->gene->index]);
        }
        job->rows->count++;
    }
}

bool
hs_genotypes_check(hs_rows_t *rows)
{
    const hs_genotypes_t *self = rows->genotypes;
    if (self->numbers->len == 0) {
        return hs_fail(
            &rows->error,
            "no stored herd lived to the last generation, so there are no horses to write.");
    }
    const hs_catalogue_t *catalogue = rows->study->catalogue;
    const hs_gene_t *asked = rows->gene != NULL ? hs_catalogue_find(catalogue, rows->gene) : NULL;
    if (rows->gene != NULL && (asked == NULL || asked == catalogue->sex)) {
        return hs_fail(&rows->error,
                       "--gene: the %s file takes one gene, such as agouti, and not %s.",
                       rows->options->table, rows->gene);
    }
    if (self->columns->len == 0) {
        return hs_fail(&rows->error,
                       "every horse of this run is plain%s%s, so there is no gene to write.",
                       rows->gene != NULL ? " at " : "", rows->gene != NULL ? rows->gene : "");
    }
    const hs_final_herd_t *first = &g_array_index(self->herds, hs_final_herd_t, 0);
    if (!g_str_equal(first->family, first[self->herds->len - 1].family)) {
        hs_findings_add(
            rows->findings, HS_NOTE, "families", NULL,
            "These are the %s final horses of several replicates, which were bred apart. "
            "For one, add --replicate 0.",
            hs_count_text(self->numbers->len).text);
    }
    return true;
}
