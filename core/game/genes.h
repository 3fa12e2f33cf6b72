/* The game's gene files: the jar's, read leniently, and the player's, judged as the game does. */
#pragma once

#include "core/game/game.h"

/* Those that can be read, as hs_gene_t in the game's order. Each has passed
 * hs_gene_file_reader's `define`, or else has no outcomes yet and will. `stored` files come from a
 * results file. */
GPtrArray *hs_game_genes(hs_game_t *game, bool stored, GPtrArray *findings);
/* Whether the game's parser takes a player's gene file. */
bool hs_game_takes_gene(hs_node_t *root, GError **error);
/* Marks the file that the gene came from, if it is the game's, as one that results must store. */
void hs_game_use_gene(hs_game_t *game, const hs_gene_t *gene);
/* Whether the jar holds a file of the built-in gene's name, which the results then store. Unless it
 * is an indexed gene, the game has switched the gene off or made a breed of it. */
bool hs_game_has_namesake(hs_game_t *game, const hs_gene_t *gene);
