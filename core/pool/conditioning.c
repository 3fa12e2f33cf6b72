/* A part of the rule that reads one gene only cuts that gene's table. Wherever genes are tied, by
 * the rule, a count group or a dependent table, the strain is split into cases in which they are
 * not. */
#include "core/pool/conditioning.h"

#include "core/catalogue/rule_parts.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    bool stallion;
    hs_pool_t *found;
} conditioning_t;

/* A pool of that strain alone, whose share is what is left of the whole. */
static hs_pool_t *
case_new(const hs_strain_t *strain)
{
    hs_pool_t *self = hs_pool_new("", "");
    hs_pool_add_strain(self, strain, strain->name, strain->share);
    return self;
}

/* The pairs that the case's founders can hold. */
static hs_rule_t *
support(const conditioning_t *self, const hs_pool_t *one, const hs_gene_t *gene)
{
    g_autofree double *shares = g_new(double, gene->num_pairs);
    g_autofree bool *held = g_new(bool, gene->num_pairs);
    hs_pool_pair_shares(one, gene, self->stallion, shares);
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        held[pair] = shares[pair] > 0;
    }
    return hs_rule_pairs(gene, held);
}

/* Gives the strain those of the rows that are in the set, or for NULL all, and returns their share.
 */
static double
keep_rows(hs_strain_t *strain, const hs_gene_t *gene, const GArray *rows, const hs_rule_t *set)
{
    g_autoptr(GArray) kept = g_array_new(false, false, sizeof(hs_pair_share_t));
    double share = 0;
    HS_FOR_EACH (const hs_pair_share_t, row, rows) {
        if (set == NULL || hs_rule_has_pair(set, row->pair)) {
            g_array_append_vals(kept, row, 1);
            share += row->share;
        }
    }
    g_autoptr(hs_pair_table_t) earlier = strain->tables[gene->index];
    strain->tables[gene->index] = hs_table_new(gene, NULL, (void *) kept->data, kept->len);
    return share;
}

static bool condition(const conditioning_t *self, const hs_strain_t *strain, hs_rule_t *rule);

static hs_rule_t *
joined(const GPtrArray *parts, size_t first, hs_rule_t *rule)
{
    for (size_t i = first; i < parts->len; i++) {
        rule = hs_rule_and(rule, hs_rule_ref(parts->pdata[i]));
    }
    return rule;
}

static bool
split_by_cases(const conditioning_t *self, const hs_strain_t *strain, const GPtrArray *parts,
               size_t next)
{
    const hs_gene_t *gene = ((const hs_rule_t *) parts->pdata[next])->gene;
    const hs_pair_table_t *table = strain->tables[gene->index];
    g_autoptr(hs_rule_t) others = hs_rule_constant(true);
    bool within = true;
    for (size_t c = 0; within && c < table->num_cases; c++) {
        const hs_table_case_t *own = &table->cases[c];
        hs_rule_t *when = hs_rule_ref(others);
        if (own->when != NULL) {
            when = hs_rule_and(when, hs_rule_ref(own->when));
            others = hs_rule_and(others, hs_rule_not(hs_rule_ref(own->when)));
        }
        g_autoptr(hs_pool_t) one = case_new(strain);
        keep_rows(hs_pool_strain(one, 0), gene, own->rows, NULL);
        within = condition(self, hs_pool_strain(one, 0), joined(parts, next, when));
    }
    return within;
}

/* On the gene that most of the parts read, which settles the most. */
static bool
split_by_test(const conditioning_t *self, const hs_strain_t *strain, const GPtrArray *parts,
              size_t next)
{
    size_t readers[HS_MAX_GENES] = { 0 };
    const hs_rule_t *best = NULL;
    for (size_t i = next; i < parts->len; i++) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        g_autoptr(GPtrArray) tests = g_ptr_array_new();
        hs_rule_tests(parts->pdata[i], seen, tests);
        HS_FOR_EACH_POINTER (const hs_rule_t, test, tests) {
            readers[test->gene->index] += g_hash_table_add(seen, (void *) test->gene);
            if (best == NULL || readers[test->gene->index] > readers[best->gene->index]) {
                best = test;
            }
        }
    }
    return condition(self, strain, joined(parts, next, hs_rule_ref(best))) &&
           condition(self, strain, joined(parts, next, hs_rule_not(hs_rule_ref(best))));
}

/* Applies the parts from `next` on to the case. False once there are too many strains. */
static bool
apply_parts(const conditioning_t *self, hs_pool_t *one, const GPtrArray *parts, size_t next)
{
    hs_strain_t *strain = hs_pool_strain(one, 0);
    for (; next < parts->len && strain->share > 0; next++) {
        const hs_rule_t *set = parts->pdata[next];
        if (set->kind != HS_RULE_PAIRS) {
            return set->kind == HS_RULE_FALSE || split_by_test(self, strain, parts, next);
        }
        g_autoptr(hs_rule_t) held = support(self, one, set->gene);
        g_autoptr(hs_rule_t) kept = hs_rule_and(hs_rule_ref(held), hs_rule_ref(set));
        g_autoptr(hs_rule_t) cut = hs_rule_and(hs_rule_ref(held), hs_rule_not(hs_rule_ref(set)));
        if (kept->kind == HS_RULE_FALSE) {
            return true;
        }
        if (cut->kind == HS_RULE_FALSE) {
            continue;
        }
        const hs_pair_table_t *table = strain->tables[set->gene->index];
        if (table == NULL) {
            g_autoptr(hs_pool_t) chosen = case_new(strain);
            hs_strain_settle_group(hs_pool_strain(chosen, 0), set->gene, true);
            hs_strain_settle_group(strain, set->gene, false);
            return apply_parts(self, chosen, parts, next) && apply_parts(self, one, parts, next);
        }
        const hs_gene_t *read = hs_table_depends_on(table), *sex = self->catalogue->sex;
        if (read != NULL && read != sex) {
            return split_by_cases(self, strain, parts, next);
        }
        strain->share *=
            keep_rows(strain, set->gene,
                      hs_table_rows(table, hs_gene_default_pair(sex, self->stallion)), set);
    }
    if (strain->share > 0) {
        hs_pool_add_strain(self->found, strain, strain->name, strain->share);
    }
    return self->found->strains->len <= HS_MAX_CONDITIONED_STRAINS;
}

/* Takes the rule. */
static bool
condition(const conditioning_t *self, const hs_strain_t *strain, hs_rule_t *rule)
{
    g_autoptr(hs_pool_t) one = case_new(strain);
    g_autoptr(hs_rule_t) narrowed = rule;
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(narrowed, reads);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->genes) {
        if (reads[gene->index]) {
            narrowed = hs_rule_and(narrowed, support(self, one, gene));
        }
    }
    g_autoptr(GPtrArray) parts = hs_rule_parts(narrowed);
    return apply_parts(self, one, parts, 0);
}

hs_pool_t *
hs_pool_given(const hs_pool_t *self, const hs_catalogue_t *catalogue, bool stallion,
              const hs_rule_t *rule)
{
    g_autoptr(hs_pool_t) found = hs_pool_new(self->id, self->name);
    found->wild = self->wild;
    conditioning_t conditioning = { catalogue, stallion, found };
    HS_FOR_EACH_POINTER (const hs_strain_t, strain, self->strains) {
        if (!condition(&conditioning, strain, hs_rule_ref(rule))) {
            return NULL;
        }
    }
    double total = 0;
    HS_FOR_EACH_POINTER (const hs_strain_t, strain, found->strains) {
        total += strain->share;
    }
    HS_FOR_EACH_POINTER (hs_strain_t, strain, found->strains) {
        strain->share /= total;
    }
    return g_steal_pointer(&found);
}
