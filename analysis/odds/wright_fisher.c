#include "analysis/odds/wright_fisher.h"

#include "analysis/odds/associations.h"
#include "analysis/odds/binomial_draw.h"

/* A horse of that sex, right at every gene that does not vary. */
static void
init_horse(hs_horse_t *horse, const hs_catalogue_t *catalogue, const hs_association_t *associations,
           bool stallion)
{
    hs_horse_init(horse, catalogue, stallion);
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        const hs_lumped_locus_t *locus = &associations[g].locus;
        for (size_t k = 0; k < locus->num_classes && locus->gene != catalogue->sex; k++) {
            hs_allele_t allele = locus->allele_of[k];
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
weights_of(const hs_wf_model_t *self, const hs_rule_t *test)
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
tabulate_inheritance(hs_wf_model_t *self)
{
    const hs_lumped_locus_t *locus = &self->locus;
    for (size_t pair = 0; pair < self->num_pairs; pair++) {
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

static hs_pair_weights_t
chances_to_live(const hs_wf_model_t *self, hs_horse_t foal, const GArray *survival)
{
    hs_pair_weights_t lives = { { 0 } };
    for (hs_pair_t pair = 0; pair < self->num_pairs; pair++) {
        foal.pairs[self->locus.gene->index] = hs_lumped_example(&self->locus, pair);
        lives.of[pair] = hs_lumped_lives(&self->locus, pair) * hs_survival_chance(survival, &foal);
    }
    return lives;
}

void
hs_wf_founders(const hs_wf_model_t *self, const hs_pool_t *pool, hs_pair_weights_t founders[2])
{
    const hs_gene_t *gene = self->locus.gene;
    g_autofree double *shares = g_new(double, gene->num_pairs);
    for (int sex = 0; sex < 2; sex++) {
        founders[sex] = (hs_pair_weights_t){ { 0 } };
        hs_pool_pair_shares(pool, gene, sex, shares);
        for (size_t pair = 0; pair < gene->num_pairs; pair++) {
            if (shares[pair] > 0) {
                founders[sex].of[hs_lumped_pair_of(&self->locus, (hs_pair_t) pair)] += shares[pair];
            }
        }
    }
}

static hs_wf_model_t *
model_of(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
         const hs_association_t *associations, const hs_gene_t *gene, const hs_drift_t *drift)
{
    hs_horse_t horses[2];
    /* By sex and trait: both rules, then `given` alone. */
    g_autoptr(GPtrArray) tests = hs_rules_new();
    for (int sex = 0; sex < 2; sex++) {
        init_horse(&horses[sex], catalogue, associations, sex);
        HS_FOR_EACH_OF (const hs_trait_odds_t, trait, drift->traits, drift->num_traits) {
            g_ptr_array_add(tests,
                            pairs_that_satisfy(horses[sex], gene, trait->rule, trait->given));
            g_ptr_array_add(tests, pairs_that_satisfy(horses[sex], gene, NULL, trait->given));
        }
    }
    hs_lumped_locus_t locus = associations[gene->index].locus;
    hs_lumped_lump(&locus, tests);
    if (locus.num_classes > HS_MOST_CLASSES) {
        return NULL;
    }
    hs_wf_model_t *self = g_malloc0(sizeof(*self) + drift->num_traits * sizeof(hs_trait_pairs_t));
    self->locus = locus;
    self->num_pairs = hs_lumped_num_pairs(&locus);
    tabulate_inheritance(self);
    hs_wf_founders(self, pool, self->founders);
    size_t test = 0;
    for (int sex = 0; sex < 2; sex++) {
        self->lives[sex] = chances_to_live(self, horses[sex], drift->survival);
        for (size_t t = 0; t < drift->num_traits; t++) {
            self->traits[t].matching[sex] = weights_of(self, tests->pdata[test++]);
            self->traits[t].given[sex] = weights_of(self, tests->pdata[test++]);
        }
    }
    return self;
}

hs_wf_model_t *
hs_wf_model_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, hs_health_mode_t mode,
                const hs_gene_t *gene, const hs_drift_t *drift)
{
    g_autofree hs_association_t *associations = hs_associations_of_pool(catalogue, pool, mode);
    hs_associations_add_survival(associations, catalogue, drift->survival);
    return model_of(catalogue, pool, associations, gene, drift);
}

hs_wf_model_t *
hs_wf_model_of_allele(const hs_catalogue_t *catalogue, const hs_pool_t *pool, hs_health_mode_t mode,
                      const hs_gene_t *gene, hs_allele_t allele)
{
    g_autofree hs_association_t *associations = hs_associations_of_pool(catalogue, pool, mode);
    hs_lumped_locus_t *locus = &associations[gene->index].locus;
    bool kept[HS_MAX_ALLELES] = { false };
    kept[allele] = kept[gene->default_allele] = true;
    hs_lumped_init(locus, gene, kept, mode);
    for (size_t other = 0; other < gene->num_alleles; other++) {
        locus->class_of[other] = locus->class_of[kept[other] ? other : gene->default_allele];
    }
    g_autoptr(hs_rule_t) carries = hs_rule_has(gene, allele);
    return model_of(
        catalogue, pool, associations, gene,
        &(hs_drift_t){ .traits = &(hs_trait_odds_t){ .rule = carries }, .num_traits = 1 });
}

bool
hs_wf_foals(const hs_wf_model_t *self, const hs_gametes_t parents[2], hs_pair_weights_t foals[2])
{
    for (int sex = 0; sex < 2; sex++) {
        foals[sex] = (hs_pair_weights_t){ { 0 } };
        double total = 0;
        for (size_t egg = 0; egg < self->locus.num_classes; egg++) {
            for (size_t sperm = 0; sperm < self->locus.num_classes; sperm++) {
                hs_pair_t pair = self->foal[sex][egg][sperm];
                double weight =
                    parents[0].of[egg] * parents[1].of[sperm] * self->lives[sex].of[pair];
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

void
hs_wf_draw_horses(const hs_wf_model_t *self, hs_random_t *random, uint64_t horses,
                  hs_pair_weights_t *pairs)
{
    double up_to[HS_MOST_CLASS_PAIRS], sum = 0;
    for (size_t pair = 0; pair < self->num_pairs; pair++) {
        sum += pairs->of[pair];
        up_to[pair] = sum;
    }
    for (size_t pair = self->num_pairs; pair-- > 0;) {
        uint64_t count =
            horses > 0 ? hs_draw_binomial(random, (uint32_t) horses, pairs->of[pair] / up_to[pair])
                       : 0;
        pairs->of[pair] = (double) count;
        horses -= count;
    }
}

void
hs_wf_add_gametes(const hs_wf_model_t *self, const hs_pair_weights_t *horses, hs_gametes_t *gametes)
{
    for (size_t pair = 0; pair < self->num_pairs; pair++) {
        for (size_t k = 0; k < HS_MOST_CLASSES; k++) {
            gametes->of[k] += horses->of[pair] * self->passes[pair].of[k];
        }
    }
}

/* Whether all the gametes of both sexes are of one class, so that nothing will change again. */
static bool
is_fixed(const hs_gametes_t gametes[2])
{
    int classes = 0;
    for (size_t k = 0; k < HS_MOST_CLASSES; k++) {
        classes += gametes[0].of[k] + gametes[1].of[k] > 0;
    }
    return classes == 1;
}

/* False if it dies out. */
static bool
draw_herd(const hs_wf_model_t *self, const hs_drift_t *drift, hs_random_t *random,
          hs_pair_weights_t herd[2])
{
    memcpy(herd, self->founders, sizeof self->founders);
    bool was_fixed = false;
    for (uint64_t generation = 0;; generation++) {
        hs_gametes_t gametes[2] = { 0 };
        for (int sex = 0; sex < 2; sex++) {
            hs_wf_draw_horses(self, random, hs_closed_herd_horses(drift->herd, sex), &herd[sex]);
            hs_wf_add_gametes(self, &herd[sex], &gametes[sex]);
        }
        /* Fixed parents have foals of one pair, which may yet be barren. */
        if (generation == drift->generation || (was_fixed && is_fixed(gametes))) {
            return true;
        }
        was_fixed = is_fixed(gametes);
        if (!hs_wf_foals(self, gametes, herd)) {
            return false;
        }
    }
}

double
hs_wf_draw_work(const hs_wf_model_t *self, const hs_drift_t *drift)
{
    /* Without selection, one allele is left after about four times the effective size. */
    double fixation =
        hs_lumped_is_selected(&self->locus) ? INFINITY : 4 * hs_effective_size(drift->herd);
    return (fmin((double) drift->generation, fixation) + 1) * (double) self->num_pairs *
           (12 + sqrt((double) hs_census_size(drift->herd)) / 4);
}

static void
add_herd(const hs_trait_pairs_t *trait, const hs_pair_weights_t herd[2], hs_check_sum_t *sum)
{
    uint64_t k = 0, n = 0;
    for (int sex = 0; sex < 2; sex++) {
        k += (uint64_t) hs_pair_weights_dot(&herd[sex], &trait->matching[sex]);
        n += (uint64_t) hs_pair_weights_dot(&herd[sex], &trait->given[sex]);
    }
    hs_check_sum_add(sum, k, n, n, n);
}

void
hs_wf_draw(const hs_wf_model_t *self, const hs_drift_t *drift, uint64_t seed, hs_check_sum_t *sums)
{
    hs_progress_t step = hs_progress_next(drift->progress, 1, 0);
    for (uint64_t number = 0; number < drift->herds; number++) {
        hs_progress_add(&step, 1 / (double) drift->herds);
        hs_random_t random = hs_random_keyed(seed, number, 0, 0);
        hs_pair_weights_t herd[2];
        bool lives = draw_herd(self, drift, &random, herd);
        for (size_t t = 0; lives && t < drift->num_traits; t++) {
            add_herd(&self->traits[t], herd, &sums[t]);
        }
    }
}
