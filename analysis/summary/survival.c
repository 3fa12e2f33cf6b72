#include "analysis/summary/survival.h"

#include "analysis/summary/alleles.h"
#include "sim/scenario/mutations.h"

enum { MOST_TOLD = 2 };

static void
mark_read(const hs_herd_view_t *view, bool *reads)
{
    for (size_t i = 1; i < view->own->regimes->len; i++) {
        hs_survival_genes(g_array_index(view->own->regimes, hs_regime_t, i).survival, reads);
    }
}

bool
hs_view_survival_reads(const hs_herd_view_t *view, const hs_gene_t *gene)
{
    bool reads[HS_MAX_GENES] = { false };
    mark_read(view, reads);
    return reads[gene->index];
}

/* Not above 0 if there is nothing to tell. */
static double
weight_of(const hs_herd_view_t *view, const hs_gene_t *gene, hs_allele_t allele)
{
    hs_estimate_t start = hs_copies_estimate(view, view->first, gene, allele);
    hs_estimate_t end = hs_copies_estimate(view, view->last, gene, allele);
    hs_estimate_t move = hs_estimate_difference(end, start);
    /* A selector such as a colour reads many genes that it hardly moves. A scenario's own locus is
     * there to be followed, even where it is held in balance. */
    bool own = gene->kind == HS_KIND_PLAIN && start.value > 0 && start.value < 1;
    if (!own && fabs(move.value) <= 3 * move.error) {
        return 0;
    }
    /* Two alleles move equally far. People follow the rarer, or else the one that falls. */
    bool usual = start.value > 0.6 || allele == gene->default_allele;
    return (own + fabs(move.value)) * (usual ? 0.5 : 1) * (move.value < 0 ? 1.01 : 1);
}

static void
add_alleles(const hs_herd_view_t *view, GArray *alleles)
{
    const hs_scenario_t *scenario = view->scenario;
    bool reads[HS_MAX_GENES] = { false };
    mark_read(view, reads);
    HS_FOR_EACH (const hs_mutating_gene_t, entry, scenario->named_mutations->genes) {
        reads[entry->gene->index] = false;
    }
    reads[scenario->catalogue->sex->index] = false;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, scenario->catalogue->code_order) {
        for (unsigned k = 0; reads[gene->index] && k < gene->num_alleles; k++) {
            hs_selected_allele_t found = { gene, (hs_allele_t) k,
                                           weight_of(view, gene, (hs_allele_t) k) };
            g_array_append_vals(alleles, &found, found.weight > 0);
        }
    }
}

GArray *
hs_selected_alleles(const hs_herd_view_t *views, size_t count)
{
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(hs_selected_allele_t));
    HS_FOR_EACH_OF (const hs_herd_view_t, view, views, count) {
        if (view->last > view->first) {
            add_alleles(view, all);
        }
    }
    hs_sort_largest_first(all, hs_selected_allele_t, weight);
    GArray *told = g_array_new(false, false, sizeof(hs_selected_allele_t));
    g_autoptr(GHashTable) genes = g_hash_table_new(g_str_hash, g_str_equal);
    HS_FOR_EACH (const hs_selected_allele_t, found, all) {
        g_array_append_vals(told, found,
                            told->len < MOST_TOLD &&
                                g_hash_table_add(genes, (char *) found->gene->key));
    }
    return told;
}

void
hs_describe_survival_headline(const hs_herd_view_t *view, hs_answer_t *answer)
{
    g_autoptr(GArray) alleles = hs_selected_alleles(view, 1);
    g_autoptr(GString) text = g_string_new("");
    HS_FOR_EACH (const hs_selected_allele_t, found, alleles) {
        g_autofree char *course = hs_allele_course_text(view, found->gene, found->allele);
        g_string_append_printf(text, "%s %s.", text->len > 0 ? " And" : "With selection,", course);
    }
    if (text->len > 0) {
        hs_answer_item(answer, "%s", text->str);
    }
}
