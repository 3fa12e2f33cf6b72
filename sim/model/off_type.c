#include "sim/model/off_type.h"

/* A table of founders with more different looks is too tangled. */
enum { MOST_LISTED_LOOKS = 1000 };

static hs_rule_t *
horse_rule(const hs_horse_t *horse, const hs_catalogue_t *catalogue, const bool *reads)
{
    bool stallion = hs_horse_is_stallion(horse, catalogue);
    hs_rule_t *rule = hs_rule_constant(true);
    for (size_t g = catalogue->genes->len; g-- > 0;) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
        if (reads[g]) {
            rule = hs_rule_and(rule,
                               hs_rule_is(gene, hs_gene_fit_pair(gene, horse->pairs[g], stallion)));
        }
    }
    return rule;
}

/* One horse stands for each look. */
static bool
add_listed(GPtrArray *rules, const GArray *listed, const hs_catalogue_t *catalogue)
{
    bool reads[HS_MAX_GENES] = { false };
    HS_FOR_EACH_POINTER (const hs_facet_t, facet, catalogue->look) {
        for (size_t k = 0; k < facet->features->len; k++) {
            hs_rule_genes(hs_feature_at(facet, k)->rule, reads);
        }
    }
    g_autoptr(GHashTable) looks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < listed->len && g_hash_table_size(looks) <= MOST_LISTED_LOOKS; i++) {
        const hs_horse_t *horse = &g_array_index(listed, hs_listed_horse_t, i).horse;
        const hs_partly_known_t *partly = g_array_index(listed, hs_listed_horse_t, i).partly_known;
        if (partly != NULL && partly->first == i) {
            hs_rule_t *sex = hs_rule_is(catalogue->sex, horse->pairs[catalogue->sex->index]);
            g_ptr_array_add(rules, hs_rule_and(hs_pool_rule(partly->pool, catalogue, reads), sex));
        } else if (partly == NULL &&
                   g_hash_table_add(looks, hs_horse_coat_text(horse, catalogue))) {
            g_ptr_array_add(rules, horse_rule(horse, catalogue, reads));
        }
    }
    return g_hash_table_size(looks) <= MOST_LISTED_LOOKS;
}

const hs_rule_t *
hs_scenario_off_type(const hs_scenario_t *scenario, hs_memo_page_t *living)
{
    g_autoptr(GPtrArray) rules = hs_rules_new();
    for (size_t h = 0; h < scenario->num_herds; h++) {
        const hs_herd_t *herd = hs_scenario_herd(scenario, h);
        const hs_selector_t *caught = hs_herd_regime(herd, 0)->keep;
        if (herd->pool != NULL) {
            g_ptr_array_add(rules, hs_rule_and(hs_pool_rule(herd->pool, scenario->catalogue, NULL),
                                               caught != NULL ? hs_rule_ref(caught->rule)
                                                              : hs_rule_constant(true)));
        } else if (herd->listed != NULL && !add_listed(rules, herd->listed, scenario->catalogue)) {
            return NULL;
        }
    }
    g_autoptr(hs_rule_t) founders = hs_rule_any((hs_rule_t *const *) rules->pdata, rules->len);
    return hs_memo_off_type(living, founders);
}
