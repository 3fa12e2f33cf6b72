/* The horses that a partly known one may be. */
#pragma once

#include "core/pool/pool.h"
#include "core/spelling/description.h"

#define HS_TOO_MANY_FIT                                                                            \
    "Too many kinds of horse in %s fit this one. Name its colour and each marking exactly, "       \
    "give some of its pairs, or choose a smaller pool."

/* The pool's living founders of that sex that fit the description; see hs_pool_given. Where it
 * calls for a pair that no founder has, the pool supplies only the rest, and `mismatch` gets such a
 * gene.
 */
hs_pool_t *hs_fitting_pool(const hs_pool_t *pool, const hs_catalogue_t *catalogue,
                           const hs_description_t *horse, bool stallion, hs_health_mode_t health,
                           const hs_gene_t **mismatch, GError **error);
/* Says so, unless `mismatch` is NULL. */
void hs_note_unlike_pool(GPtrArray *findings, const char *where, const hs_pool_t *pool,
                         const hs_gene_t *mismatch);
