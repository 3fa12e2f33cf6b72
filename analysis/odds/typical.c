#include "analysis/odds/typical.h"

#include "core/catalogue/rule_search.h"

#include <gsl/gsl_statistics_double.h>

/* By pair. A gene too tangled to work out has each of its living pairs alike. */
static double *
pair_shares(hs_odds_t *odds, const hs_gene_t *gene, bool stallion)
{
    const hs_mixture_t *horses = hs_odds_gene_horses(odds, gene, stallion);
    size_t l = horses != NULL ? hs_mixture_find(horses, gene) : 0;
    const hs_lumped_locus_t *locus = &odds->associations[gene->index].locus;
    double *shares = g_new0(double, gene->num_pairs);
    for (size_t i = 0; i < hs_lumped_num_pairs(locus); i++) {
        hs_pair_t classes = (hs_pair_t) i;
        shares[hs_gene_fit_pair(gene, hs_lumped_example(locus, classes), stallion)] +=
            horses != NULL ? hs_mixture_marginal(horses, l, classes)
                           : hs_lumped_lives(locus, classes);
    }
    return shares;
}

/* Narrows the gene's `possible` pairs to the one that it returns. Uses up the shares. */
static hs_pair_t
choose_pair(const hs_gene_t *gene, double *shares, const hs_rule_t *rule, bool *const *possible)
{
    bool *own = possible[gene->index];
    memset(own, false, gene->num_pairs);
    for (;;) {
        hs_pair_t pair = (hs_pair_t) gsl_stats_max_index(shares, 1, gene->num_pairs);
        shares[pair] = 0;
        own[pair] = true;
        if (rule == NULL || gsl_stats_max(shares, 1, gene->num_pairs) == 0 ||
            hs_rule_can_hold(rule, possible)) {
            return pair;
        }
        own[pair] = false;
    }
}

static bool
find_of_sex(const hs_population_t *population, const hs_rule_t *rule, bool stallion,
            hs_horse_t *horse)
{
    const hs_catalogue_t *catalogue = population->catalogue;
    g_autoptr(hs_possible_pairs_t) possible = hs_possible_new(catalogue);
    bool *const *pairs = possible->pairs[HS_OF_EITHER];
    g_autoptr(GPtrArray) shares = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        double *own = g_memdup2(population->shares[stallion]->pdata[gene->index],
                                gene->num_pairs * sizeof(double));
        g_ptr_array_add(shares, own);
        for (size_t pair = 0; pair < gene->num_pairs; pair++) {
            pairs[gene->index][pair] = own[pair] > 0;
        }
    }
    if (!hs_rule_can_hold(rule, pairs)) {
        return false;
    }
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(rule, reads);
    hs_horse_init(horse, catalogue, stallion);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        horse->pairs[gene->index] =
            choose_pair(gene, shares->pdata[gene->index], reads[gene->index] ? rule : NULL, pairs);
    }
    return hs_rule_holds(rule, horse);
}

hs_population_t
hs_population(const hs_catalogue_t *catalogue)
{
    return (hs_population_t){ catalogue, .shares = { g_ptr_array_new_with_free_func(g_free),
                                                     g_ptr_array_new_with_free_func(g_free) } };
}

hs_population_t
hs_population_of_odds(hs_odds_t *odds)
{
    hs_population_t self = hs_population(odds->catalogue);
    for (int stallion = odds->colts >= 1; stallion <= (odds->colts > 0); stallion++) {
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, odds->catalogue->genes) {
            g_ptr_array_add(self.shares[stallion], pair_shares(odds, gene, stallion));
        }
    }
    return self;
}

void
hs_population_clear(hs_population_t *self)
{
    g_ptr_array_unref(self->shares[0]);
    g_ptr_array_unref(self->shares[1]);
}

bool
hs_population_typical(const hs_population_t *self, const hs_rule_t *rule, hs_horse_t *horse)
{
    return (self->shares[0]->len > 0 && find_of_sex(self, rule, false, horse)) ||
           (self->shares[1]->len > 0 && find_of_sex(self, rule, true, horse));
}

bool
hs_typical_horse(hs_odds_t *odds, const hs_rule_t *rule, hs_horse_t *horse)
{
    g_auto(hs_population_t) population = hs_population_of_odds(odds);
    return hs_population_typical(&population, rule, horse);
}
