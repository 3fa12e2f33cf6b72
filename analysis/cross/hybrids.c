#include "analysis/cross/hybrids.h"

#include "analysis/odds/founders.h"
#include "analysis/stats/binomial.h"
#include "core/game/game.h"

enum { SAMPLED_FOALS = 20000, MOST_BIRTHS = 400000 };

hs_lumped_locus_t *
hs_hybrid_loci(const hs_catalogue_t *catalogue, hs_pool_t *const breeds[2])
{
    g_autoptr(hs_pool_t) both = hs_pool_mix(breeds, (double[]){ 1, 1 }, 2);
    g_autofree hs_association_t *associations =
        hs_associations_of_pool(catalogue, both, hs_game_health(catalogue));
    hs_lumped_locus_t *loci = g_new(hs_lumped_locus_t, catalogue->genes->len);
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        loci[g] = associations[g].locus;
    }
    return loci;
}

/* One gene bears on conception, so the factors need no joint shares. */
static double
mean_conception(const hs_mixture_t *horses)
{
    double fails = 0;
    for (size_t l = 0; l < horses->num_loci; l++) {
        for (size_t pair = 0; pair < hs_lumped_num_pairs(&horses->loci[l]); pair++) {
            double factor = hs_lumped_conception(&horses->loci[l], (hs_pair_t) pair);
            fails += factor != 1 ? (1 - factor) * hs_mixture_marginal(horses, l, pair) : 0;
        }
    }
    return 1 - fails;
}

/* Takes the horses. */
static bool
set_horses(hs_stock_t *self, hs_by_sex_t horses)
{
    if (horses.of[0] == NULL || horses.of[1] == NULL) {
        hs_by_sex_clear(&horses);
        return false;
    }
    for (int sex = 0; sex < 2; sex++) {
        self->conceives[sex] = mean_conception(horses.of[sex]);
    }
    self->gametes = hs_mixture_gametes(horses);
    return true;
}

bool
hs_stock_of_breed(hs_stock_t *self, const hs_catalogue_t *catalogue, const hs_pool_t *breed,
                  const hs_lumped_locus_t *loci)
{
    *self = (hs_stock_t){ .breed = breed };
    size_t count = catalogue->genes->len;
    return set_horses(
        self, (hs_by_sex_t){ { hs_mixture_founders(breed, catalogue, loci, count, false),
                               hs_mixture_founders(breed, catalogue, loci, count, true) } });
}

bool
hs_stock_of_foals(hs_stock_t *self, const hs_stock_t *dams, const hs_stock_t *sires)
{
    *self = (hs_stock_t){ .parents = { dams, sires } };
    const hs_mixture_t *eggs = dams->gametes.of[0], *sperm = sires->gametes.of[1];
    g_autoptr(hs_mixture_t) blank = hs_mixture_new(eggs->loci, eggs->num_loci, HS_HORSES);
    return hs_mixture_width(blank) * eggs->components->len * sperm->components->len <=
               (size_t) 4 * HS_MAX_MIXTURE &&
           set_horses(self, hs_mixture_mate(eggs, sperm, HS_ALIVE));
}

void
hs_stock_clear(hs_stock_t *self)
{
    hs_by_sex_clear(&self->gametes);
    *self = (hs_stock_t){ 0 };
}

hs_odds_t *
hs_hybrid_odds(const hs_catalogue_t *catalogue, const hs_stock_t *dams, const hs_stock_t *sires)
{
    hs_mixture_t *eggs = dams->gametes.of[0], *sperm = sires->gametes.of[1];
    if (eggs->components->len == 0 || sperm->components->len == 0) {
        return NULL;
    }
    hs_odds_t *foals =
        hs_odds_of_mating(catalogue, g_rc_box_acquire(eggs), g_rc_box_acquire(sperm), 0.5);
    foals->unsettled = hs_odds_possible(foals)->overwritten;
    return foals;
}

typedef struct {
    const hs_catalogue_t *catalogue;
    hs_random_t random;
    size_t births;
} sampler_t;

static bool draw_parent(sampler_t *self, const hs_stock_t *stock, bool stallion, hs_horse_t *horse);

/* A living one. False once the births have run out. */
static bool
draw_foal(sampler_t *self, const hs_stock_t *const stocks[2], hs_horse_t *foal)
{
    hs_horse_t dam, sire;
    while (self->births++ < MOST_BIRTHS && draw_parent(self, stocks[0], false, &dam) &&
           draw_parent(self, stocks[1], true, &sire)) {
        hs_horse_breed(foal, self->catalogue, &dam, &sire, &self->random);
        if (hs_horse_fate(foal, self->catalogue, hs_game_health(self->catalogue), NULL) ==
            HS_LIVES) {
            return true;
        }
    }
    return false;
}

/* Each horse is drawn as often as it conceives. */
static bool
draw_parent(sampler_t *self, const hs_stock_t *stock, bool stallion, hs_horse_t *horse)
{
    for (;;) {
        if (stock->breed != NULL) {
            hs_pool_found(stock->breed, self->catalogue, stallion, &self->random, horse);
        } else if (!draw_foal(self, stock->parents, horse)) {
            return false;
        }
        double conceives = hs_horse_is_stallion(horse, self->catalogue) == stallion;
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->genes) {
            conceives *= gene->effects[horse->pairs[gene->index]].conception;
        }
        if (hs_random_uniform(&self->random) < conceives) {
            return true;
        }
    }
}

hs_chance_t
hs_hybrid_sampled_chance(const hs_catalogue_t *catalogue, const hs_stock_t *dams,
                         const hs_stock_t *sires, const hs_rule_t *rule, double *seen)
{
    sampler_t self = { catalogue, .random = hs_random_keyed(1, 0, 0, 0) };
    size_t foals = 0, wanted = 0;
    hs_horse_t foal;
    hs_horse_init(&foal, catalogue, false);
    for (; foals < SAMPLED_FOALS && draw_foal(&self, (const hs_stock_t *[]){ dams, sires }, &foal);
         foals++) {
        wanted += hs_rule_holds(rule, &foal);
    }
    *seen = (double) wanted;
    return hs_counted_chance(*seen, (double) foals);
}
