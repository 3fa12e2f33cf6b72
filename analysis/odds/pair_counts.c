#include "analysis/odds/pair_counts.h"

#include "analysis/odds/associations.h"

/* A horse of that sex, right at every gene that does not vary. */
static void
init_horse(hs_horse_t *horse, const hs_catalogue_t *catalogue, const hs_association_t *associations,
           bool stallion)
{
    hs_horse_init(horse, catalogue, stallion);
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        const hs_lumped_locus_t *locus = &associations[g].locus;
        for (size_t kind = 0; kind < locus->num_classes && locus->gene != catalogue->sex; kind++) {
            hs_allele_t allele = locus->allele[kind];
            if (!hs_gene_is_placeholder(locus->gene, allele)) {
                horse->pairs[g] = hs_gene_fit_pair(locus->gene, hs_pair(allele, allele), stallion);
            }
        }
    }
}

/* The gene's pairs with which that horse satisfies both rules; either may be NULL. */
static hs_rule_t *
pairs_that_satisfy(hs_horse_t horse, const hs_gene_t *gene, const hs_rule_t *one,
                   const hs_rule_t *other)
{
    g_autofree bool *pairs = g_new(bool, gene->num_pairs);
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        horse.pairs[gene->index] = (hs_pair_t) pair;
        pairs[pair] = (one == NULL || hs_rule_holds(one, &horse)) &&
                      (other == NULL || hs_rule_holds(other, &horse));
    }
    return hs_rule_pairs(gene, pairs);
}

static hs_pair_weights_t
weights_of(const hs_pair_counts_t *self, const hs_rule_t *test)
{
    hs_pair_weights_t weights = { { 0 } };
    for (size_t pair = 0; pair < self->num_pairs; pair++) {
        weights.of[pair] =
            test->kind == HS_RULE_TRUE ||
            hs_rule_has_pair(test, hs_lumped_example(&self->locus, (hs_pair_t) pair));
    }
    return weights;
}

static void
tabulate_inheritance(hs_pair_counts_t *self)
{
    const hs_lumped_locus_t *locus = &self->locus;
    for (size_t pair = 0; pair < self->num_pairs; pair++) {
        self->lives.of[pair] = hs_lumped_lives(locus, (hs_pair_t) pair);
        for (int slot = 0; slot < 2; slot++) {
            self->passes[pair].of[hs_lumped_passes(locus, (hs_pair_t) pair, slot)] +=
                hs_lumped_conception(locus, (hs_pair_t) pair);
        }
    }
    for (size_t egg = 0; egg < locus->num_classes; egg++) {
        for (size_t sperm = 0; sperm < locus->num_classes; sperm++) {
            self->foal[0][egg][sperm] = hs_lumped_foal(locus, egg, sperm, false);
            self->foal[1][egg][sperm] = hs_lumped_foal(locus, egg, sperm, true);
        }
    }
}

hs_pair_counts_t *
hs_pair_counts_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, hs_health_mode_t mode,
                   const hs_gene_t *gene, const hs_drift_t *drift)
{
    g_autofree hs_association_t *associations = hs_associations_of_pool(catalogue, pool, mode);
    /* By sex and query: both rules, then `given` alone. */
    g_autoptr(GPtrArray) tests = hs_rules_new();
    for (int sex = 0; sex < 2; sex++) {
        hs_horse_t horse;
        init_horse(&horse, catalogue, associations, sex);
        for (size_t q = 0; q < drift->num_queries; q++) {
            const hs_query_t *query = &drift->queries[q];
            g_ptr_array_add(tests, pairs_that_satisfy(horse, gene, query->rule, query->given));
            g_ptr_array_add(tests, pairs_that_satisfy(horse, gene, NULL, query->given));
        }
    }
    hs_lumped_locus_t locus = associations[gene->index].locus;
    hs_lumped_lump(&locus, tests);
    if (locus.num_classes > HS_MOST_CLASSES) {
        return NULL;
    }
    hs_pair_counts_t *self = g_new(hs_pair_counts_t, 1);
    *self = (hs_pair_counts_t){ locus, hs_lumped_num_pairs(&locus),
                                .queries = g_new(hs_query_pairs_t, drift->num_queries) };
    tabulate_inheritance(self);
    g_autofree double *shares = g_new(double, gene->num_pairs);
    size_t test = 0;
    for (int sex = 0; sex < 2; sex++) {
        hs_pool_pair_shares(pool, catalogue, gene, sex, shares);
        for (size_t pair = 0; pair < gene->num_pairs; pair++) {
            if (shares[pair] > 0) {
                self->founders[sex].of[hs_lumped_pair_of(&locus, (hs_pair_t) pair)] += shares[pair];
            }
        }
        for (size_t q = 0; q < drift->num_queries; q++) {
            self->queries[q].matching[sex] = weights_of(self, tests->pdata[test++]);
            self->queries[q].given[sex] = weights_of(self, tests->pdata[test++]);
        }
    }
    return self;
}

void
hs_pair_counts_free(hs_pair_counts_t *self)
{
    g_free(self->queries);
    g_free(self);
}

bool
hs_pair_counts_foals(const hs_pair_counts_t *self, const hs_gametes_t parents[2],
                     hs_pair_weights_t foals[2])
{
    for (int sex = 0; sex < 2; sex++) {
        foals[sex] = (hs_pair_weights_t){ { 0 } };
        double total = 0;
        for (size_t egg = 0; egg < self->locus.num_classes; egg++) {
            for (size_t sperm = 0; sperm < self->locus.num_classes; sperm++) {
                hs_pair_t pair = self->foal[sex][egg][sperm];
                double weight = parents[0].of[egg] * parents[1].of[sperm] * self->lives.of[pair];
                foals[sex].of[pair] += weight;
                total += weight;
            }
        }
        if (total == 0) {
            return false;
        }
        for (size_t pair = 0; pair < self->num_pairs; pair++) {
            foals[sex].of[pair] /= total;
        }
    }
    return true;
}

double
hs_pair_weights_dot(const hs_pair_weights_t *one, const hs_pair_weights_t *other)
{
    double sum = 0;
    for (size_t pair = 0; pair < HS_MOST_CLASS_PAIRS; pair++) {
        sum += one->of[pair] * other->of[pair];
    }
    return sum;
}
