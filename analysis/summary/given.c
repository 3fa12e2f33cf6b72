#include "analysis/summary/given.h"

#include "core/arrays.h"
#include "core/table/horse_list.h"

/* Coat genes may overwrite the pair at an eye locus. */
static bool
is_known(const hs_herd_t *herd, const hs_catalogue_t *catalogue, const hs_gene_t *gene)
{
    g_autofree double *shares = g_new(double, gene->num_pairs);
    HS_FOR_EACH (const hs_listed_horse_t, listed, herd->listed) {
        if (listed->partly_known == NULL) {
            continue;
        }
        hs_pool_pair_shares(listed->partly_known->pool, gene,
                            hs_horse_is_stallion(&listed->horse, catalogue), shares);
        size_t possible = 0;
        for (size_t pair = 0; pair < gene->num_pairs; pair++) {
            possible += shares[pair] > 0;
        }
        if (possible > 1) {
            return false;
        }
    }
    return gene->kind != HS_KIND_EYE;
}

/* Of an outcome or a trait; NULL for any other label of that kind. */
static const hs_rule_t *
rule_of(const hs_herd_view_t *view, size_t label)
{
    const hs_outcome_t *outcome = hs_view_outcome(view, label);
    hs_label_parts_t parts = hs_view_label(view, HS_OUTCOMES, label);
    HS_FOR_EACH (const hs_trait_t, trait, view->scenario->traits) {
        if (g_str_equal(parts.key, "trait") && g_str_equal(parts.name, trait->name)) {
            return trait->selector->rule;
        }
    }
    return outcome != NULL ? outcome->rule : NULL;
}

bool
hs_label_is_given(const hs_herd_view_t *view, hs_label_kind_t kind, size_t record, size_t label)
{
    const hs_herd_t *herd = hs_scenario_herd(view->scenario, view->herd);
    const hs_catalogue_t *catalogue = view->scenario->catalogue;
    if (record > 0 || herd->listed == NULL || herd->num_partly_known == 0) {
        return record == 0 && herd->listed != NULL;
    }
    if (kind != HS_OUTCOMES) {
        const hs_gene_t *gene = hs_view_label(view, kind, label).gene;
        return gene != NULL && is_known(herd, catalogue, gene);
    }
    const hs_rule_t *rule = rule_of(view, label);
    bool reads[HS_MAX_GENES] = { false }, known = rule != NULL;
    if (known) {
        hs_rule_genes(rule, reads);
    }
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        known = known &&
                (!reads[gene->index] || gene == catalogue->sex || is_known(herd, catalogue, gene));
    }
    return known;
}
