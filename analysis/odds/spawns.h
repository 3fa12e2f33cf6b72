/* The game's real wild: the breeds of a folder, mixed by spawn weight. */
#pragma once

#include "core/pool/pool.h"

/* The breeds that spawn wild in `biome`, or anywhere if it is NULL. Adds their shares by id to the
 * map `shares`. */
hs_pool_t *hs_wild_spawns(const GPtrArray *breeds, const char *biome, hs_node_t *shares,
                          GError **error);
