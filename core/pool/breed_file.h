/* The game's breed files, in their old and new forms. */
#pragma once

#include "core/pool/pool.h"

/* What the game rejects is an error, unless its meaning is plain, as that of an old field is: then
 * it is a fault among the findings, and the pool's `rejection`. What the game warns of is a
 * finding, and is handled as the game handles it. Errors after the first are findings. */
hs_pool_t *hs_breed_read(hs_catalogue_t *catalogue, const hs_node_t *root, GPtrArray *findings,
                         GError **error);
