/* A pool's founders as one rule. */
#include "core/pool/off_type.h"

static hs_rule_t *
default_rule(const hs_gene_t *gene, const hs_gene_t *sex)
{
    hs_rule_t *of_mares = hs_rule_is(gene, hs_gene_default_pair(gene, false));
    if (!gene->sex_linked) {
        return of_mares;
    }
    return hs_rule_or(
        hs_rule_and(hs_rule_not(hs_rule_stallion(sex)), of_mares),
        hs_rule_and(hs_rule_stallion(sex), hs_rule_is(gene, hs_gene_default_pair(gene, true))));
}

static hs_rule_t *
table_rule(const hs_gene_t *gene, const hs_pair_table_t *table)
{
    hs_rule_t *rule = NULL;
    for (size_t c = table->num_cases; c-- > 0;) {
        const hs_table_case_t *own = &table->cases[c];
        g_autofree bool *pairs = g_new0(bool, gene->num_pairs);
        for (size_t i = 0; i < own->rows->len; i++) {
            pairs[g_array_index(own->rows, hs_pair_share_t, i).pair] = true;
        }
        hs_rule_t *listed = hs_rule_pairs(gene, pairs);
        rule = rule == NULL ? listed
                            : hs_rule_or(hs_rule_and(hs_rule_ref(own->when), listed),
                                         hs_rule_and(hs_rule_not(hs_rule_ref(own->when)), rule));
    }
    return rule;
}

static hs_rule_t *
group_rule(const hs_count_group_t *group, const hs_gene_t *sex)
{
    size_t most = group->num_loci;
    while (most > 0 && group->counts[most] == 0) {
        most--;
    }
    /* exactly[k] holds where k of the loci so far can have been chosen. */
    g_autoptr(GPtrArray) exactly = hs_rules_new();
    g_ptr_array_add(exactly, hs_rule_constant(true));
    for (size_t i = 0; i < group->num_loci; i++) {
        g_autoptr(hs_rule_t) chosen = table_rule(group->genes[i], group->tables[i]);
        g_autoptr(hs_rule_t) passed = default_rule(group->genes[i], sex);
        if (exactly->len <= most) {
            g_ptr_array_add(exactly, hs_rule_constant(false));
        }
        for (size_t k = exactly->len; k-- > 0;) {
            hs_rule_t *one_more =
                k > 0 ? hs_rule_and(hs_rule_ref(exactly->pdata[k - 1]), hs_rule_ref(chosen))
                      : hs_rule_constant(false);
            exactly->pdata[k] =
                hs_rule_or(hs_rule_and(exactly->pdata[k], hs_rule_ref(passed)), one_more);
        }
    }
    hs_rule_t *rule = hs_rule_constant(false);
    for (size_t k = 0; k <= most; k++) {
        rule = group->counts[k] > 0 ? hs_rule_or(rule, hs_rule_ref(exactly->pdata[k])) : rule;
    }
    return rule;
}

hs_rule_t *
hs_pool_rule(const hs_pool_t *self, const hs_catalogue_t *catalogue, const bool *wanted)
{
    const GPtrArray *genes = catalogue->genes;
    g_autoptr(GPtrArray) defaults = hs_rules_new();
    for (size_t g = 0; g < genes->len; g++) {
        g_ptr_array_add(defaults, default_rule(hs_gene_at(genes, g), catalogue->sex));
    }
    g_autoptr(GPtrArray) strains = hs_rules_new();
    HS_FOR_EACH_POINTER (const hs_strain_t, strain, self->strains) {
        bool grouped[HS_MAX_GENES] = { false };
        hs_rule_t *rule = hs_rule_constant(strain->share > 0);
        HS_FOR_EACH_POINTER (const hs_count_group_t, group, strain->count_groups) {
            rule = hs_rule_and(rule, group_rule(group, catalogue->sex));
            for (size_t k = 0; k < group->num_loci; k++) {
                grouped[group->genes[k]->index] = true;
            }
        }
        for (size_t g = genes->len; g-- > 0;) {
            if (!grouped[g] && (wanted == NULL || wanted[g]) &&
                hs_gene_at(genes, g) != catalogue->sex) {
                rule = hs_rule_and(rule, strain->tables[g] != NULL
                                             ? table_rule(hs_gene_at(genes, g), strain->tables[g])
                                             : hs_rule_ref(defaults->pdata[g]));
            }
        }
        g_ptr_array_add(strains, rule);
    }
    return hs_rule_any((hs_rule_t *const *) strains->pdata, strains->len);
}
