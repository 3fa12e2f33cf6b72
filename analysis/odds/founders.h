/* A pool's founders as a mixture: a component for each strain, each choice of a count group's loci
 * and each pair that another gene's table depends on. */
#pragma once

#include "analysis/odds/associations.h"

/* Those of one sex, or NULL if that takes too many components. */
hs_mixture_t *hs_mixture_founders(const hs_pool_t *pool, const hs_catalogue_t *catalogue,
                                  const hs_lumped_locus_t *loci, size_t num_loci, bool stallions);
