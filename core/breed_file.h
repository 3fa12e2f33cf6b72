/* The game's breed files, in their old and new forms. */
#pragma once

#include "core/pool.h"

/* What the game rejects is an error, but for the old fields `hardy` and `stats.height`. What the
 * game warns of is a finding, and is handled as the game handles it. */
hs_pool_t *hs_breed_read(hs_catalogue_t *catalogue, const hs_node_t *root, GPtrArray *findings,
                         GError **error);
