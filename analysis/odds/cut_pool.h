/* A pool cut down to what decides the fate of some genes, so that its herds are quick to breed. */
#pragma once

#include "core/pool/pool.h"

/* A copy without the genes that cannot matter to those `asked` about, by index. */
hs_pool_t *hs_pool_cut_down(const hs_pool_t *pool, const hs_catalogue_t *catalogue,
                            const bool *asked);

/* Each allele's share of the gene's copies, among founders of equal sexes. */
void hs_pool_allele_shares(const hs_pool_t *pool, const hs_catalogue_t *catalogue,
                           const hs_gene_t *gene, double shares[HS_MAX_ALLELES]);
