/* What a partly known parent hides. */
#pragma once

#include "analysis/cross/parents.h"

/* The pool's living founders that fit the reading, at the genes that it names. What is fully known
 * counts too, since it hints at the strain. */
hs_mixture_t *hs_hidden_pairs(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                              const hs_reading_t *reading, bool stallion, GError **error);
