/* A pool's founder tables, gene by gene: reading them, replacing them and leaving them out. */
#pragma once

#include "core/pool/pool.h"

/* A copy without the genes that cannot matter to those `asked` about, by index. Its herds are
 * quicker to breed. */
hs_pool_t *hs_pool_reduce(const hs_pool_t *pool, const hs_catalogue_t *catalogue,
                          const bool *asked);

/* A pool of that strain alone. */
hs_pool_t *hs_pool_of_strain(const hs_strain_t *strain);

/* These three are among founders of equal sexes. */

/* By pair. Free with g_free. */
double *hs_pool_mean_pair_shares(const hs_pool_t *pool, const hs_gene_t *gene);
/* The share that have a copy of the allele. */
double hs_pool_carriers(const hs_pool_t *pool, const hs_gene_t *gene, hs_allele_t allele);
/* Each allele's share of the gene's copies. */
void hs_pool_allele_shares(const hs_pool_t *pool, const hs_gene_t *gene,
                           double shares[HS_MAX_ALLELES]);

/* The hs_pair_share_t of the gene's pairs that founders of that sex have. */
GArray *hs_pool_rows(const hs_pool_t *pool, const hs_gene_t *gene, bool stallion);
/* Gives every strain the table of these hs_pair_share_t weights. */
void hs_pool_set_rows(hs_pool_t *pool, const hs_catalogue_t *catalogue, const hs_gene_t *gene,
                      const GArray *rows);

double hs_pair_rows_total(const GArray *rows);

static inline GArray *
hs_pair_rows_new(void)
{
    return g_array_new(false, false, sizeof(hs_pair_share_t));
}

static inline hs_pair_share_t *
hs_pair_row(const GArray *rows, size_t index)
{
    return &g_array_index(rows, hs_pair_share_t, index);
}
