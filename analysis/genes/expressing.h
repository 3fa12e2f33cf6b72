/* Draws only those founders of a pool on which a gene paints, however rare they are. */
#pragma once

#include "core/coat/stack.h"

typedef struct hs_expressing hs_expressing_t;

/* NULL if no founder holds a pair that can paint. Borrows its arguments. */
hs_expressing_t *hs_expressing_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                                   const hs_gene_t *gene);
void hs_expressing_free(hs_expressing_t *self);

/* False if the rest of the horse silenced the gene in every one of many tries. Threads may share
 * `self`. */
bool hs_expressing_draw(const hs_expressing_t *self, hs_random_t *random, hs_subject_t *subject);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_expressing_t, hs_expressing_free)
