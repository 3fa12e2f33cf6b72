/* Tables to paste into a wiki: a gene at a time, for the start and the end. */
#include "analysis/export/rows.h"
#include "analysis/summary/genes.h"
#include "analysis/summary/point_name.h"

static void
describe_herd(const hs_export_job_t *job, const hs_herd_view_t *view)
{
    hs_answer_t *answer = job->rows->answer;
    g_autofree char *point = hs_point_text(view->results->study, view->point);
    const char *herd =
        view->scenario->num_herds > 1 ? hs_scenario_herd(view->scenario, view->herd)->name : "";
    const char *comma = *point != '\0' && *herd != '\0' ? ", " : "";
    g_autofree char *where = *point == '\0' && *herd == '\0'
                                 ? g_strdup("")
                                 : g_strdup_printf(" (%s%s%s)", point, comma, herd);
    static const char *const classes[][2] = { { "colour", "Colour" },
                                              { "base", "Base colour" },
                                              { HS_LOOK_KEY, "Shades and markings that are seen" },
                                              { "trait", "Traits" } };
    for (size_t i = 0; job->kind == HS_OUTCOMES && i < G_N_ELEMENTS(classes); i++) {
        if (hs_rows_keep_gene(job->rows, classes[i][0]) && hs_view_has_key(view, classes[i][0])) {
            hs_answer_heading(answer, "%s%s", classes[i][1], where);
            hs_describe_class(view, classes[i][0], answer);
            job->rows->count++;
        }
    }
    g_autoptr(GArray) genes = hs_view_genes(view);
    HS_FOR_EACH (const hs_gene_labels_t, labels, genes) {
        if (hs_rows_keep_gene(job->rows, labels->key) && labels->end[job->kind] > 0) {
            hs_answer_heading(answer, "%s%s",
                              labels->gene != NULL ? labels->gene->name : labels->key, where);
            hs_describe_gene(view, labels, job->kind, answer);
            job->rows->count++;
        }
    }
}

void
hs_export_wiki(const hs_export_job_t *job)
{
    for (size_t herd = 0; job->first < job->end && herd < job->view.scenario->num_herds; herd++) {
        hs_herd_view_t view = hs_view(job->view.results, job->view.point, herd);
        if (job->rows->options->generation != NULL) {
            view.first = view.last = job->first;
        }
        if (hs_view_has_horses(&view)) {
            describe_herd(job, &view);
        }
    }
}
