/* The founders of a pool for which a rule holds, as a pool of their own. */
#pragma once

#include "core/pool/pool.h"

enum { HS_MAX_CONDITIONED_STRAINS = 8192 };

/* It describes founders of that sex only, exactly, and has no strains if none of them fit. NULL if
 * that takes too many strains. */
hs_pool_t *hs_pool_given(const hs_pool_t *self, const hs_catalogue_t *catalogue, bool stallion,
                         const hs_rule_t *rule);
