/* The game's real wild, in an answer. */
#pragma once

#include "analysis/answer.h"
#include "analysis/odds/pack_odds.h"

/* A folder's breeds that spawn wild anywhere, mixed by spawn weight. Adds their shares by id to the
 * map `shares`. */
hs_pool_t *hs_breeds_by_weight(const GPtrArray *breeds, hs_node_t *shares, GError **error);

/* Says what is assumed, and records that and the place under "world". */
void hs_describe_world(hs_answer_t *answer, const hs_world_t *world);

/* The packs that give an even and a 95% chance of a match, and the horses in them. */
typedef struct {
    double packs[2], horses[2]; /* infinite if no number does */
} hs_packs_needed_t;

/* `counted` is the share of a pack's horses that count as looked at. */
hs_packs_needed_t hs_packs_needed(const hs_world_t *world, double pack_share, double counted);
void hs_record_search(hs_node_t *map, const hs_world_t *world, hs_sighting_t sighting,
                      double counted);
/* The same for the latest rule of `odds`, with its share and its source. */
void hs_record_sighting(hs_node_t *map, const hs_pack_odds_t *odds);
/* A clause for a headline whose share rests on magical herds, if their genes are not the game's; or
 * "". */
const char *hs_magic_caveat(const hs_catalogue_t *catalogue, hs_sighting_t sighting);
/* For what hs_pack_odds_source gives. */
const char *hs_source_name(const hs_pool_t *source);

/* The breeds of the world's place, as in hs_world_breed_share, the commonest first. */
GArray *hs_rank_breeds(const hs_world_t *world);
/* Records that ranking under "breeds". */
void hs_record_breeds(hs_node_t *parent, const hs_world_t *world, const GArray *ranking);
/* "Fjord 60%, Shire 30% and 2 more". Free with g_free. */
char *hs_breeds_text(const hs_world_t *world, const GArray *ranking, size_t most);
