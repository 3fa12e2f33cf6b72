/* The coalescent of a closed herd: samples of the founders' copies that a later generation descends
 * from. That is the same for every neutral gene, so one sample serves all their alleles. */
#pragma once

#include "analysis/odds/closed_herd.h"

typedef struct hs_ancestry hs_ancestry_t;

/* For each of these rising generations after the founders. NULL if it would take too long. */
hs_ancestry_t *hs_ancestry_new(hs_stud_t herd, bool x_linked, const uint64_t *generations,
                               size_t num_generations);
void hs_ancestry_free(hs_ancestry_t *self);

/* The chance that the generation with this index has no copy of the allele. */
double hs_ancestry_loss(const hs_ancestry_t *self, size_t index, hs_odds_t *founders,
                        const hs_gene_t *gene, hs_allele_t allele);
