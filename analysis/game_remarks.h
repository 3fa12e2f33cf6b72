/* What an answer must say of the installed game that it was worked out for. */
#pragma once

#include "analysis/answer.h"
#include "core/game/game.h"

/* Whether a foal of these two sets of alleles, each a share for every allele, can have a pair that
 * the game's health mode spares. */
bool hs_health_spares(const hs_catalogue_t *catalogue, const hs_gene_t *gene, const double *dam,
                      const double *sire);
/* The same for foals of the pool, at any gene. */
bool hs_health_spares_pool(const hs_catalogue_t *catalogue, const hs_pool_t *pool);
/* The sentence for a mode other than the default. */
const char *hs_health_remark(const hs_game_t *game);
/* The sentence for a pool's `unread`, or NULL. Free with g_free. */
char *hs_unread_remark(const hs_pool_t *pool);
/* Adds the field "game". */
void hs_game_add_data(const hs_game_t *game, hs_node_t *data);
