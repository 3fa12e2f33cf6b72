/* One horse to stand for a kind of horse, however rare the kind is. */
#pragma once

#include "analysis/odds/exact.h"

/* The horses to choose from. */
typedef struct {
    const hs_catalogue_t *catalogue;
    /* For mares and for stallions, each gene's shares by pair; empty if there is none of that sex.
     */
    GPtrArray *shares[2];
    const hs_strain_t *strain; /* whose bands their values lie in, or NULL */
} hs_population_t;

/* Without any genes yet. */
hs_population_t hs_population(const hs_catalogue_t *catalogue);
hs_population_t hs_population_of_odds(hs_odds_t *odds);
void hs_population_clear(hs_population_t *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_population_t, hs_population_clear)

/* Gene by gene, the commonest pair with which the rule can still hold. Its eyes are not yet
 * overwritten. False if no horse of these odds can match. */
bool hs_population_typical(const hs_population_t *self, const hs_rule_t *rule, hs_horse_t *horse);
bool hs_typical_horse(hs_odds_t *odds, const hs_rule_t *rule, hs_horse_t *horse);
