/* A pool cut down to what decides the fate of one allele, and other tables for its gene. */
#pragma once

#include "core/pool/pool.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_gene_t *gene;
    hs_allele_t allele;
    hs_pool_t *pool;
} hs_allele_pool_t;

/* Copies the pool, less the genes that cannot matter. */
hs_allele_pool_t hs_allele_pool_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                                    const hs_gene_t *gene, hs_allele_t allele);
/* A copy whose founders draw the gene from these hs_pair_share_t. */
hs_allele_pool_t hs_allele_pool_with(const hs_allele_pool_t *self, const GArray *rows);
void hs_allele_pool_clear(hs_allele_pool_t *self);

/* Among founders of equal sexes: the allele's share of copies, and the share that carry it. */
double hs_allele_pool_frequency(const hs_allele_pool_t *self);
double hs_allele_pool_carriers(const hs_allele_pool_t *self);

/* The pairs that live, of gametes with that share of the allele and the others in their present
 * proportions. The weights are percentages of three figures. It is empty if no pair lives. */
GArray *hs_allele_pool_enriched_rows(const hs_allele_pool_t *self, double share);
/* The commonest living pair with one copy of the allele, or else two; empty if none lives. */
GArray *hs_allele_pool_carrier_rows(const hs_allele_pool_t *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_allele_pool_t, hs_allele_pool_clear)
