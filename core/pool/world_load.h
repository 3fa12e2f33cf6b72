/* The real wild, of the installed game or of a folder of breeds. */
#pragma once

#include "core/pool/world.h"

/* `name` is "world", for the game's breeds, or a folder or file of breeds. The game's settings
 * apply to both. The world is at `place`, where perhaps nothing spawns: see hs_world_check. Of a
 * folder's findings, those about the genes of breeds that do not spawn there are left out. */
hs_world_t *hs_world_load(hs_catalogue_t *catalogue, const char *name, const hs_place_t *place,
                          hs_sources_t *sources, GPtrArray *findings, GError **error);

/* That world's hs_world_pool, with its assumptions as a note. */
hs_pool_t *hs_world_pool_load(hs_catalogue_t *catalogue, const char *name, const hs_place_t *place,
                              hs_sources_t *sources, GPtrArray *findings, GError **error);
