/* The horses that are unlike every founder. */
#pragma once

#include "core/catalogue/facet.h"
#include "core/pool/pool.h"

/* Holds for exactly the horses that the pool can give, as far as the `wanted` genes go, by index.
 * Those must include any that their tables read. NULL wants all. */
hs_rule_t *hs_pool_rule(const hs_pool_t *self, const hs_catalogue_t *catalogue, const bool *wanted);

/* Holds for a horse whose features of all the `facets`, taken together, are those of no horse for
 * which `founders` holds. It is right for horses whose pairs are all possible[gene index][pair],
 * and the founders' must be. NULL if that is too tangled to work out.
 *
 * The rule shares its parts heavily. Compile it, ask its odds or try it on a horse, but give it to
 * nothing that walks all of it, such as hs_rule_genes. */
hs_rule_t *hs_unlike_founders(const GPtrArray *facets, const hs_rule_t *founders,
                              bool *const *possible);
