/* The horses of two breeds and of the crosses between them. Every mare of one stock is put to a
 * stallion of another, drawn at random, so parents are unrelated. */
#pragma once

#include "analysis/odds/exact.h"

/* A breed's founders, or the living foals of two stocks. */
typedef struct hs_stock {
    const hs_pool_t *breed;            /* NULL for foals */
    const struct hs_stock *parents[2]; /* the dams and the sires */
    hs_by_sex_t gametes; /* with a locus for every gene; no components if none lives */
    double conceives[2]; /* its mares' and its stallions' mean factor */
} hs_stock_t;

/* A class for each allele of either breed, by gene index. Free with g_free. */
hs_lumped_locus_t *hs_hybrid_loci(const hs_catalogue_t *catalogue, hs_pool_t *const breeds[2]);

/* Both borrow what they are given, and are false if too many genes are tied together. */
bool hs_stock_of_breed(hs_stock_t *self, const hs_catalogue_t *catalogue, const hs_pool_t *breed,
                       const hs_lumped_locus_t *loci);
bool hs_stock_of_foals(hs_stock_t *self, const hs_stock_t *dams, const hs_stock_t *sires);
void hs_stock_clear(hs_stock_t *self);

/* Of their foals; NULL if either stock has no living horse. */
hs_odds_t *hs_hybrid_odds(const hs_catalogue_t *catalogue, const hs_stock_t *dams,
                          const hs_stock_t *sires);
/* The rule's share of their living foals, simulated with a fixed seed, and how many matched. Some
 * foal must live. */
hs_chance_t hs_hybrid_sampled_chance(const hs_catalogue_t *catalogue, const hs_stock_t *dams,
                                     const hs_stock_t *sires, const hs_rule_t *rule, double *seen);
