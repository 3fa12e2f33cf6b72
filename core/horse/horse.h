/* One horse, the plain way. The packed engine is tested against this. */
#pragma once

#include "core/catalogue/catalogue.h"
#include "core/random.h"

/* Every gene default/default. */
void hs_horse_init(hs_horse_t *self, const hs_catalogue_t *catalogue, bool stallion);

/* NULL for a plain locus. */
const hs_outcome_t *hs_horse_outcome(const hs_horse_t *self, const hs_gene_t *gene);
/* The gene's dosage, or agouti's shade score; 0 for a gene without a score. */
double hs_horse_score(const hs_horse_t *self, const hs_gene_t *gene);

hs_fate_t hs_pair_fate(const hs_gene_t *gene, hs_pair_t pair, hs_health_mode_t mode);
/* Holds where the gene's pair has that fate. */
hs_rule_t *hs_fate_rule(const hs_gene_t *gene, hs_fate_t fate, hs_health_mode_t mode);
/* The worst fate of its pairs. `cause`, if not NULL, gets the first gene in order with that fate.
 */
hs_fate_t hs_horse_fate(const hs_horse_t *self, const hs_catalogue_t *catalogue,
                        hs_health_mode_t mode, const hs_gene_t **cause);
