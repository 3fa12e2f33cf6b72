/* The breeds of the catalogue's game: the jar's, then the player's, with the settings applied.
 * Their unknown genes are added to the catalogue as plain loci. */
#pragma once

#include "core/game/game.h"

/* Every breed that the game loads and has not switched off, as hs_pool_t; there may be none. */
GPtrArray *hs_game_breeds(hs_catalogue_t *catalogue, GPtrArray *findings);
/* The answer rests on this one of them, so what herdsim lacks of it joins the game's `unread`. */
void hs_game_concern(hs_game_t *game, const hs_pool_t *breed);

/* One by its id or name, in any letter case. The error suggests the nearest. */
hs_pool_t *hs_game_breed(hs_catalogue_t *catalogue, const char *name, GPtrArray *findings,
                         GError **error);

/* Whether that would find one. */
bool hs_game_has_breed(hs_game_t *game, const char *name);

/* The file of one of its breeds, with what herdsim left out. Borrowed. */
const char *hs_game_breed_text(const hs_game_t *game, const hs_pool_t *breed);

/* How many breed files it has. */
size_t hs_game_num_breeds(const hs_game_t *game);
/* Whether the jar has a breed of that id. */
bool hs_game_ships(hs_game_t *game, const char *id);

/* A breed as the jar has it, without the settings. */
hs_pool_t *hs_game_jar_breed(hs_catalogue_t *catalogue, const hs_game_file_t *file, GError **error);
