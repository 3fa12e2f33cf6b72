/* What a partly known parent hides. */
#pragma once

#include "analysis/cross/parents.h"

/* Names each gene that it omits, with both alleles unread. */
void hs_open_omitted_genes(hs_genotype_t *genotype, const hs_catalogue_t *catalogue);

/* Each of them doubles the components of a parent, and so makes four times those of the foals. */
enum { HS_MOST_GROUPED_LOCI = 6 };

/* A copy of the pool in which the loci of its count groups are drawn each by itself, but for those
 * marked in `kept`, by gene index. NULL if the groups have no more than `most` loci. */
hs_pool_t *hs_pool_ungrouped(const hs_pool_t *pool, const hs_catalogue_t *catalogue,
                             const bool *kept, size_t most);

/* The pool's living founders that fit the reading, at the genes that it names. What is fully known
 * counts too, since it hints at the strain; `mismatch` gets such a gene that no founder fits. */
hs_mixture_t *hs_hidden_pairs(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                              const hs_genotype_t *genotype, bool stallion,
                              const hs_gene_t **mismatch, GError **error);
