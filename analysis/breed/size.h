/* The sizes of a breed's founders and first foals, by the size gene alone, as in `stats`. */
#pragma once

#include "core/pool/pool.h"

/* Of all strains' founders; not given if a pool names the size gene. */
hs_range_t hs_founders_sizes(const hs_pool_t *pool, const hs_gene_t *size_gene);
/* The share of foals with the pair whose size no founder has, and the sizes of those. */
double hs_share_outside_sizes(const hs_pool_t *pool, const hs_gene_t *gene, hs_pair_t pair,
                              hs_range_t *sizes);
