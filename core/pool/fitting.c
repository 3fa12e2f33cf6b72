#include "core/pool/fitting.h"

#include "core/catalogue/rule_parts.h"
#include "core/catalogue/rule_search.h"
#include "core/pool/conditioning.h"
#include "core/pool/foreign.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_description_t *horse;
    bool stallion;
    hs_health_mode_t health;
    hs_genotype_t genotype; /* the horse's, fitted to its sex */
} fitting_t;

/* Whether its pair is written in full. */
static bool
is_known(const fitting_t *self, const hs_gene_t *gene)
{
    return !hs_genotype_omits(&self->genotype, gene) &&
           !hs_genotype_hides(&self->genotype, gene, self->stallion);
}

/* The pairs that the genotype allows. Only a written pair may be lethal. */
static hs_rule_t *
allowed_pairs(const fitting_t *self, const hs_gene_t *gene)
{
    bool named = self->genotype.named[gene->index], known = is_known(self, gene);
    if (known && !named) {
        return hs_rule_is(gene, hs_gene_default_pair(gene, self->stallion));
    }
    g_autofree bool *pairs = g_new(bool, gene->num_pairs);
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        pairs[pair] = (!named || hs_genotype_allows(&self->genotype, gene, pair)) &&
                      hs_gene_fit_pair(gene, pair, self->stallion) == pair &&
                      (known || hs_pair_fate(gene, pair, self->health) == HS_LIVES);
    }
    return hs_rule_pairs(gene, pairs);
}

static hs_rule_t *
whole_rule(const fitting_t *self, GError **error)
{
    const hs_rule_t *look = self->horse->look;
    g_autoptr(hs_rule_t) rule = look != NULL ? hs_rule_ref(look) : hs_rule_constant(true);
    g_autoptr(GPtrArray) parts = hs_rule_parts(rule);
    const hs_gene_t *clash = NULL;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->code_order) {
        hs_rule_t *allowed = allowed_pairs(self, gene);
        HS_FOR_EACH_POINTER (const hs_rule_t, part, parts) {
            g_autoptr(hs_rule_t) both =
                part->gene == gene ? hs_rule_and(hs_rule_ref(part), hs_rule_ref(allowed)) : NULL;
            clash = clash == NULL && both != NULL && both->kind == HS_RULE_FALSE ? gene : clash;
        }
        rule = hs_rule_and(rule, allowed);
    }
    rule = hs_rule_simplify(rule);
    if (hs_rule_can_hold(rule, NULL)) {
        return g_steal_pointer(&rule);
    }
    const char *sex = self->stallion ? "stallion" : "mare";
    if (look == NULL || hs_genotype_first_gene(&self->genotype, self->catalogue) == NULL) {
        return hs_fail_null(error, "No living %s is like that.", sex);
    }
    return hs_fail_null(error,
                        "The look '%s' does not fit this %s's pairs%s%s. A look names all that is "
                        "seen: mend one of the two, or leave the look out.",
                        self->horse->look_name, sex, clash != NULL ? " at " : "",
                        clash != NULL ? clash->key : "");
}

/* Gives the pool the pairs whose shares are above `least` of the largest. */
static void
set_shares(hs_pool_t *pool, const hs_gene_t *gene, const double *shares, double least)
{
    double largest = 0;
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        largest = MAX(largest, shares[pair]);
    }
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(hs_pair_share_t));
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        hs_pair_share_t row = { pair, shares[pair] / largest };
        if (row.share > least) {
            g_array_append_val(rows, row);
        }
    }
    g_autoptr(hs_pair_table_t) table = hs_table_new(gene, NULL, (void *) rows->data, rows->len);
    hs_pool_set_table(pool, gene, table);
}

/* Marks the genes of each part of the rule that reads several, as "pinto" does, and that no founder
 * fits; with `all`, of every part that rules a founder out, but for written pairs. */
static bool
mark_tied_genes(const fitting_t *self, const hs_pool_t *pool, const hs_rule_t *rule, bool all,
                bool *tied)
{
    bool any = false;
    g_autoptr(GPtrArray) parts = hs_rule_parts(rule);
    HS_FOR_EACH_POINTER (const hs_rule_t, part, parts) {
        if (part->gene != NULL && (!all || is_known(self, part->gene))) {
            continue;
        }
        bool reads[HS_MAX_GENES] = { false };
        hs_rule_genes(part, reads);
        g_autoptr(GPtrArray) possible =
            hs_pool_possible_pairs(pool, self->catalogue, reads, self->stallion);
        bool *const *held = (bool *const *) possible->pdata;
        g_autoptr(hs_rule_t) misfit = hs_rule_not(hs_rule_ref(part));
        if (all ? hs_rule_can_hold(misfit, held) : !hs_rule_can_hold(part, held)) {
            hs_rule_genes(part, tied);
            any = true;
        }
    }
    return any;
}

typedef enum { ADMIT_FOREIGN, DROP_DUST } reshaping_t;

/* A copy of the pool, with each strain's own shares changed at the marked genes. */
static hs_pool_t *
reshaped(const fitting_t *self, const hs_pool_t *pool, const bool *marked, reshaping_t how)
{
    hs_pool_t *result = hs_pool_new(pool->id, pool->name);
    result->wild = pool->wild;
    double least = how == DROP_DUST ? HS_FOREIGN_NOISE : 0, total = 0;
    HS_FOR_EACH_POINTER (const hs_strain_t, strain, pool->strains) {
        total += strain->share > least ? strain->share : 0;
    }
    HS_FOR_EACH_POINTER (const hs_strain_t, strain, pool->strains) {
        if (strain->share <= least) {
            continue;
        }
        g_autoptr(hs_pool_t) one = hs_pool_new("", "");
        const hs_strain_t *changed = hs_pool_add_strain(one, strain, NULL, 1);
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->genes) {
            if (marked[gene->index] && gene != self->catalogue->sex) {
                g_autofree double *shares = g_new(double, gene->num_pairs);
                hs_pool_pair_shares(one, gene, self->stallion, shares);
                if (how == ADMIT_FOREIGN) {
                    hs_admit_foreign_pairs(gene, shares);
                }
                set_shares(one, gene, shares, least);
            }
        }
        hs_pool_add_strain(result, changed, strain->name, strain->share / total);
    }
    return result;
}

/* The marked gene at which the fitting horses most often have a pair that the pool lacks. */
static const hs_gene_t *
most_foreign(const fitting_t *self, const hs_pool_t *pool, const hs_pool_t *fitting,
             const bool *marked)
{
    g_autoptr(GPtrArray) possible =
        hs_pool_possible_pairs(pool, self->catalogue, marked, self->stallion);
    const hs_gene_t *found = NULL;
    double most = -1;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->genes) {
        const bool *held = possible->pdata[gene->index];
        if (held == NULL) {
            continue;
        }
        g_autofree double *shares = g_new(double, gene->num_pairs);
        hs_pool_pair_shares(fitting, gene, self->stallion, shares);
        double foreign = 0;
        for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
            foreign += held[pair] ? 0 : shares[pair];
        }
        found = foreign > most ? gene : found;
        most = MAX(most, foreign);
    }
    return found;
}

/* Gives the pool a table for each gene at which no founder fits; with `all_known`, also for each
 * whose pair is written. */
static void
widen(const fitting_t *self, hs_pool_t *pool, const hs_rule_t *rule, bool all_known,
      const hs_gene_t **mismatch)
{
    g_autoptr(GPtrArray) parts = hs_rule_parts(rule);
    HS_FOR_EACH_POINTER (const hs_rule_t, set, parts) {
        const hs_gene_t *gene = set->gene;
        if (gene == NULL || gene == self->catalogue->sex) {
            continue;
        }
        g_autofree double *shares = g_new(double, gene->num_pairs);
        hs_pool_pair_shares(pool, gene, self->stallion, shares);
        bool some[2] = { false, false }; /* founders that do not fit, and that do */
        for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
            some[hs_rule_has_pair(set, pair)] |= shares[pair] > 0;
        }
        if (some[true] && !(all_known && some[false] && is_known(self, gene))) {
            continue;
        }
        hs_admit_foreign_pairs(gene, shares);
        for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
            shares[pair] *= hs_rule_has_pair(set, pair);
        }
        set_shares(pool, gene, shares, HS_FOREIGN_NOISE);
        /* A file's own loci are in no pool. That is no news, and would hide a gene that is. */
        bool is_own = gene->kind == HS_KIND_PLAIN && is_known(self, gene);
        *mismatch = is_own ? *mismatch : gene;
    }
}

hs_pool_t *
hs_fitting_pool(const hs_pool_t *pool, const hs_catalogue_t *catalogue,
                const hs_description_t *horse, bool stallion, hs_health_mode_t health,
                const hs_gene_t **mismatch, GError **error)
{
    g_autofree fitting_t *self = g_new(fitting_t, 1);
    *self = (fitting_t){ catalogue, horse, stallion, health, horse->genotype };
    hs_genotype_set(&self->genotype, catalogue->sex,
                    hs_gene_default_pair(catalogue->sex, stallion));
    g_autoptr(hs_rule_t) rule =
        hs_genotype_infer_sex(&self->genotype, catalogue, error) ? whole_rule(self, error) : NULL;
    if (rule == NULL) {
        return NULL;
    }
    /* Each of its pairs may be in some strain, and yet no strain have them all. */
    enum { AS_NEEDED, ALL_KNOWN, ALL_TIED };
    for (int reach = AS_NEEDED; reach <= ALL_TIED; reach++) {
        bool tied[HS_MAX_GENES] = { false };
        bool any_tied = mark_tied_genes(self, pool, rule, reach == ALL_TIED, tied);
        g_autoptr(hs_pool_t) copy = hs_pool_copy(pool);
        g_free(copy->name);
        copy->name = g_strdup(pool->name);
        g_autoptr(hs_pool_t) wider =
            any_tied ? reshaped(self, copy, tied, ADMIT_FOREIGN) : g_steal_pointer(&copy);
        widen(self, wider, rule, reach >= ALL_KNOWN, mismatch);
        g_autoptr(hs_pool_t) fitting = hs_pool_given(wider, catalogue, stallion, rule);
        if (fitting == NULL) {
            return hs_fail_null(error, HS_TOO_MANY_FIT, pool->name);
        }
        if (fitting->strains->len > 0 && any_tied) {
            *mismatch = most_foreign(self, pool, fitting, tied);
            return reshaped(self, fitting, tied, DROP_DUST);
        }
        if (fitting->strains->len > 0) {
            return g_steal_pointer(&fitting);
        }
    }
    return hs_fail_null(
        error,
        "No founder of %s is like this horse, so that pool cannot say what it hides. A "
        "look names all that is seen. Write its pairs, or choose another pool.",
        pool->name);
}

void
hs_note_unlike_pool(GPtrArray *findings, const char *where, const hs_pool_t *pool,
                    const hs_gene_t *mismatch)
{
    if (mismatch != NULL) {
        hs_findings_add(findings, HS_NOTE, "unlike-pool", where,
                        "No founder of %s is like this horse at %s, so its unknown genes are "
                        "those of one that fits the rest.",
                        pool->name, mismatch->key);
    }
}
