/* Horses of a pool's later generations, to be painted. */
#pragma once

#include "analysis/paint/sheet.h"
#include "core/pool/pool.h"

/* A descendant's copies may come from any strain. So each strain of the result has its own bands,
 * and where it has none, the others'. A NULL `pool` gives one strain without bands. */
hs_pool_t *hs_descendants_bands(const hs_pool_t *pool);

/* Gives the horse with that number the values that are not known, and with them its eyes. Borrows
 * `bands`, which hs_descendants_bands made. */
void hs_descendant_roll(hs_subject_t *subject, const hs_catalogue_t *catalogue,
                        const hs_pool_t *bands, uint64_t seed, size_t number);
