/* The foals of two of a stable's horses. What the two hide may be dependent, through a look or
 * their relatives: then the foal is added to a copy of their part of the network, or if that takes
 * too long the chance is averaged over draws of the whole stable. */
#pragma once

#include "analysis/stable/posterior.h"

typedef struct hs_pair_foals hs_pair_foals_t;

typedef struct {
    double chance;
    bool exact;
    double error; /* standard, of what is sampled; not worked out `roughly` */
} hs_foal_chance_t;

/* Of the horses at the places in `breeders`, as size_t. Borrows them and the posterior. `wish` may
 * be NULL. */
hs_pair_foals_t *hs_pair_foals_new(const hs_posterior_t *posterior, const hs_rule_t *wish,
                                   const GArray *breeders, uint64_t seed, GError **error);
void hs_pair_foals_free(hs_pair_foals_t *self);

/* These take the parents by hs_ancestor_t. With `roughly`, all is taken as independent. Otherwise
 * the pairs that are asked about first get the work that exact answers take. */

/* The wish's share of the living foals; NaN if none lives. */
hs_foal_chance_t hs_pair_foals_wanted(hs_pair_foals_t *self, const size_t parents[2], bool roughly);
/* The share of the foals conceived that are lost, and the gene that takes most, or NULL. */
hs_foal_chance_t hs_pair_foals_lost(hs_pair_foals_t *self, const size_t parents[2], bool roughly,
                                    const hs_gene_t **worst);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_pair_foals_t, hs_pair_foals_free)
