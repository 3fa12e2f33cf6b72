/* The coalescent of a closed herd: samples of the founders' copies that a later generation descends
 * from. That is the same for every neutral gene, so one sample serves all their alleles. */
#pragma once

#include "analysis/odds/closed_herd.h"

typedef struct hs_ancestry hs_coalescent_t;

/* For each of these rising generations after the founders. NULL if it would take too long. */
hs_coalescent_t *hs_coalescent_new(hs_closed_herd_t herd, bool x_linked,
                                   const uint64_t *generations, size_t num_generations);
void hs_coalescent_free(hs_coalescent_t *self);

/* The chance that the generation with this index has no copy of the allele. */
double hs_coalescent_loss(const hs_coalescent_t *self, size_t index, hs_odds_t *founders,
                          const hs_gene_t *gene, hs_allele_t allele);
