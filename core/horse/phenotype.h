/* What one horse looks like, in the words of a horse person. */
#pragma once

#include "core/catalogue/facet.h"
#include "core/pool/pool.h"

/* NULL if the horse has none of the facet's features. */
const hs_feature_t *hs_horse_feature(const hs_horse_t *self, const hs_facet_t *facet);

/* "grey (born liver bay), tobiano". `features` has the look's feature of each of `facets`, or NULL.
 * Those are the catalogue's `look`, or hs_look_facets. Free with g_free. */
char *hs_look_name(const hs_catalogue_t *catalogue, const GPtrArray *facets,
                   const hs_feature_t *const *features);

/* The keys of the pool's genes that herdsim does not know, as borrowed texts. Any of them could
 * change or hide a horse's look, harm it or kill it, so they leave in doubt every selector that
 * `judges_whole_horse`. */
GPtrArray *hs_unknown_genes(const hs_catalogue_t *catalogue, const hs_pool_t *pool);
/* The same for horses that may hold pair p of gene g if possible[g->index][p]. */
GPtrArray *hs_unknown_genes_among(const hs_catalogue_t *catalogue, bool *const *possible);
/* "herdsim does not know zombie, which could change a horse's look or health", to
 * follow "Cannot tell: ". NULL for no keys. Free with g_free. */
char *hs_unknown_genes_text(const GPtrArray *keys);
/* What a claim about such a pool starts with. */
#define HS_BY_KNOWN_GENES "By the known genes alone, "
