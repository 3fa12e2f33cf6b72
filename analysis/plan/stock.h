/* A pool cut down to what decides the fate of one allele, and other tables for its gene. */
#pragma once

#include "core/pool/pool.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_gene_t *gene;
    hs_allele_t allele;
    hs_pool_t *pool;
} hs_stock_t;

/* Copies the pool, less the genes that cannot matter. */
hs_stock_t hs_stock_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                        const hs_gene_t *gene, hs_allele_t allele);
/* A copy whose founders draw the gene from these hs_row_t. */
hs_stock_t hs_stock_with(const hs_stock_t *self, const GArray *rows);
void hs_stock_clear(hs_stock_t *self);

/* Among founders of equal sexes: the allele's share of copies, and the share that carry it. */
double hs_stock_frequency(const hs_stock_t *self);
double hs_stock_carriers(const hs_stock_t *self);

/* The pairs that live, of gametes with that share of the allele and the others in their present
 * proportions. The weights are percentages of three figures. It is empty if no pair lives. */
GArray *hs_stock_enriched_rows(const hs_stock_t *self, double share);
/* The commonest living pair with one copy of the allele, or else two; empty if none lives. */
GArray *hs_stock_carrier_rows(const hs_stock_t *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_stock_t, hs_stock_clear)
