/* The breeds of the catalogue's game: the jar's, then the player's, with the settings applied.
 * Their unknown genes are added to the catalogue as plain loci. */
#pragma once

#include "core/game/game.h"

/* Every breed that the game loads and has not switched off, as hs_pool_t; there may be none. */
GPtrArray *hs_game_breeds(hs_catalogue_t *catalogue, GPtrArray *findings);

/* One by its id or name, in any letter case. The error suggests the nearest. */
hs_pool_t *hs_game_breed(hs_catalogue_t *catalogue, const char *name, GPtrArray *findings,
                         GError **error);

/* A breed of the jar. `findings` gets nothing of it, and the game's list of what is unread does. */
hs_pool_t *hs_game_jar_breed(hs_catalogue_t *catalogue, hs_game_file_t *file, GError **error);
