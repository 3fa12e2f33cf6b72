/* What a herd's last generation shows that no founder could, in pictures. */
#include "analysis/summary/new_looks.h"
#include "analysis/report/off_types.h"
#include "analysis/report/sections.h"
#include "analysis/summary/headlines.h"
#include "core/catalogue/gene_words.h"

/* For each horse of a sample that is painted. */
enum { MOST_KINDS_EACH = 4 };

/* The pairs of a recorded generation, of any herd for HS_ALL_HERDS. */
static hs_population_t
population_at(const hs_herd_view_t *view, size_t record, int herd)
{
    const hs_catalogue_t *catalogue = view->scenario->catalogue;
    hs_population_t population = hs_population(catalogue);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        for (int stallion = 0; stallion < 2; stallion++) {
            double *shares = g_new0(double, gene->num_pairs);
            /* The file leaves out the genes that stay plain. */
            shares[hs_gene_default_pair(gene, stallion)] = G_MINDOUBLE;
            g_ptr_array_add(population.shares[stallion], shares);
        }
    }
    for (size_t k = 0; k < hs_view_labels(view, HS_PAIRS); k++) {
        double share = 0;
        for (size_t i = 0; i < view->scenario->num_herds; i++) {
            if (herd == HS_ALL_HERDS || (size_t) herd == i) {
                share = fmax(share, hs_results_number(view->results, view->point,
                                                      HS_DATA_PAIR_FREQUENCY, i, record, k));
            }
        }
        hs_label_parts_t label = hs_view_label(view, HS_PAIRS, k);
        hs_pair_t pair = 0;
        if (share > 0 && label.gene != NULL &&
            hs_gene_parse_pair(label.gene, label.name, &pair, NULL)) {
            for (int stallion = 0; stallion < 2; stallion++) {
                double *shares = population.shares[stallion]->pdata[label.gene->index];
                shares[hs_gene_fit_pair(label.gene, pair, stallion)] += share;
            }
        }
    }
    return population;
}

/* The pairs of a typical such horse that no founder had. */
static char *
cause_text(const hs_population_t *founders, const hs_population_t *last, const hs_rule_t *rule)
{
    const hs_catalogue_t *catalogue = last->catalogue;
    g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func(g_free);
    bool reads[HS_MAX_GENES] = { false };
    hs_horse_t horse;
    if (hs_population_typical(last, rule, &horse)) {
        hs_rule_genes(rule, reads);
    }
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        if (!reads[gene->index]) {
            continue;
        }
        const double *shares =
            founders->shares[hs_horse_is_stallion(&horse, catalogue)]->pdata[gene->index];
        if (shares[horse.pairs[gene->index]] <= G_MINDOUBLE &&
            !hs_pair_is_default(gene, horse.pairs[gene->index])) {
            g_ptr_array_add(pairs, hs_pair_label(gene, horse.pairs[gene->index]));
        }
    }
    g_autofree char *list = hs_few_text(pairs, pairs->len);
    return pairs->len > 0 ? g_strconcat("pairs such as ", list, ", which no founder had", NULL)
                          : g_strdup("a new combination of genes");
}

/* The file counts no whole looks, so these come from the breed's exact odds. */
static GArray *
list_combinations(const hs_herd_view_t *view)
{
    g_autoptr(hs_assessment_t) assessment =
        hs_view_off_type(view, view->last).value > 0 ? hs_view_assessment(view) : NULL;
    GArray *kinds =
        assessment != NULL ? hs_breed_off_types(assessment, NULL, NULL) : hs_off_types_new();
    for (guint i = kinds->len; i-- > 0;) {
        if (g_array_index(kinds, hs_off_type_t, i).facet != NULL) {
            g_array_remove_index(kinds, i);
        }
    }
    return kinds;
}

void
hs_show_new_looks(const hs_chapter_t *chapter)
{
    const hs_herd_view_t *view = &chapter->view;
    if (view->last == 0) {
        return;
    }
    g_autoptr(GArray) looks = hs_view_new_looks(view);
    g_auto(hs_population_t) founders =
        population_at(view, 0, view->first == 0 ? (int) view->herd : HS_ALL_HERDS);
    g_auto(hs_population_t) last = population_at(view, view->last, (int) view->herd);
    last.strain = hs_view_strain(view);
    size_t most = MOST_KINDS_EACH * chapter->report->painted;
    g_autoptr(GArray) kinds = hs_off_types_new();
    HS_FOR_EACH (const hs_herd_look_t, look, looks) {
        if (look->facet != NULL && kinds->len < most) {

            hs_off_type_t kind = { g_strdup(look->name),
                                   cause_text(&founders, &last, look->rule),
                                   { look->shares[1], 0, 1, look->errors[1] == 0, look->errors[1] },
                                   hs_rule_ref((hs_rule_t *) look->rule),
                                   look->facet,
                                   look->feature };
            g_array_append_val(kinds, kind);
        }
    }
    g_autoptr(GArray) combinations = list_combinations(view);
    if (kinds->len + combinations->len == 0) {
        return;
    }
    hs_chapter_section(chapter, "off-types", HS_OFF_TYPES_TITLE);
    if (kinds->len > 0) {
        hs_page_hint(chapter->page,
                     "What no founder can show, as a share of the horses of generation %s. Each is "
                     "painted on a horse that has it%s.",
                     hs_count_text(hs_view_generation(view, view->last)).text,
                     looks->len > most ? "; the table of findings has the rarer ones too" : "");
        hs_show_off_types(&chapter->report->gallery, chapter->page, &last, kinds, most);
    }
    if (combinations->len > 0) {
        hs_page_hint(chapter->page, "New combinations of what founders show, as a share of the "
                                    "first foals of a very large herd.");
        hs_show_breed_off_types(&chapter->report->gallery, chapter->page, view->own->pool,
                                combinations, most);
    }
    hs_page_close(chapter->page);
}
