#include "analysis/odds/spawns.h"

#include "analysis/odds/wording.h"
#include "core/ranking.h"

#include <math.h>

hs_pool_t *
hs_breeds_by_weight(const GPtrArray *breeds, hs_node_t *shares, GError **error)
{
    g_autofree double *weights = g_new0(double, breeds->len);
    size_t strains = 0;
    double total = 0;
    for (size_t i = 0; i < breeds->len; i++) {
        const hs_pool_t *breed = breeds->pdata[i];
        if (breed->allows_wild && breed->spawn_weight > 0 && breed->biomes[0] != NULL) {
            total += weights[i] = breed->spawn_weight;
            strains += breed->strains->len;
        }
    }
    if (strains == 0) {
        (void) hs_fail(error, "none of these breeds spawns wild. A breed needs 'biomes' for that.");
        return NULL;
    }
    if (strains > HS_MAX_STRAINS) {
        (void) hs_fail(error, "these breeds have %zu strains, and a mix may have %d.", strains,
                       HS_MAX_STRAINS);
        return NULL;
    }
    for (size_t i = 0; i < breeds->len; i++) {
        if (weights[i] > 0) {
            hs_json_number(shares, ((hs_pool_t *) breeds->pdata[i])->id, weights[i] / total);
        }
    }
    return hs_pool_mix((hs_pool_t *const *) breeds->pdata, weights, breeds->len);
}

void
hs_describe_world(hs_answer_t *answer, const hs_world_t *world)
{
    g_autofree char *assumptions = hs_world_assumptions(world);
    hs_answer_say(answer, "%s", assumptions);
    hs_node_t *map = hs_json_map(answer->data, "world");
    hs_json_text(map, "biome", world->biome);
    hs_json_text(map, "time", hs_spawn_time_names[world->place.time]);
    hs_json_number(map, "pack_size", hs_world_pack_size(world));
    hs_json_number(map, "loners", hs_world_horse_share(world, world->num_spawns - 1));
    hs_json_number(map, "magical_chance", world->settings.magical_chance);
    hs_json_count(map, "magical_genes", world->num_magical_genes);
    hs_json_text(map, "assumptions", assumptions);
}

hs_packs_needed_t
hs_packs_needed(const hs_world_t *world, double pack_share, double counted)
{
    hs_packs_needed_t search;
    for (int sure = 0; sure < 2; sure++) {
        search.packs[sure] = hs_tries_needed(pack_share, sure ? 0.95 : 0.5);
        search.horses[sure] =
            pack_share > 0
                ? fmax(round(search.packs[sure] * hs_world_pack_size(world) * counted), 1)
                : INFINITY;
    }
    return search;
}

void
hs_record_search(hs_node_t *map, const hs_world_t *world, hs_sighting_t sighting, double counted)
{
    hs_packs_needed_t search = hs_packs_needed(world, sighting.pack, counted);
    hs_json_number(map, "pack_probability", sighting.pack);
    hs_json_number(map, "packs_for_even_chance", search.packs[0]);
    hs_json_number(map, "packs_for_95_percent", search.packs[1]);
    hs_json_number(map, "needed_for_even_chance", search.horses[0]);
    hs_json_number(map, "needed_for_95_percent", search.horses[1]);
}

void
hs_record_sighting(hs_node_t *map, const hs_pack_odds_t *odds)
{
    hs_sighting_t sighting = hs_pack_odds_total(odds);
    const hs_pool_t *source = hs_pack_odds_source(odds);
    hs_json_number(map, "probability", sighting.horse);
    hs_record_search(map, odds->world, sighting, 1);
    hs_json_text(map, "source", source != NULL ? source->id : NULL);
}

const char *
hs_magic_caveat(const hs_catalogue_t *catalogue, hs_sighting_t sighting)
{
    return catalogue->game == NULL && sighting.ordinary < 0.8 * sighting.horse
               ? "; that is too hopeful, as the game's magical herds have far more genes to choose "
                 "from (give --game)"
               : "";
}

const char *
hs_source_name(const hs_pool_t *source)
{
    return source != NULL ? source->name : "magical herds";
}

GArray *
hs_rank_breeds(const hs_world_t *world)
{
    GArray *ranking = hs_ranking_new();
    for (size_t i = 0; i <= world->breeds->len; i++) {
        hs_ranking_add(ranking, i, hs_world_breed_share(world, i));
    }
    hs_ranking_sort(ranking);
    return ranking;
}

void
hs_record_breeds(hs_node_t *parent, const hs_world_t *world, const GArray *ranking)
{
    hs_node_t *shares = hs_json_map(parent, "breeds");
    for (size_t place = 0; place < ranking->len; place++) {
        hs_ranked_t row = g_array_index(ranking, hs_ranked_t, place);
        hs_json_number(shares, world->spawns[row.index].pool->id, row.weight);
    }
}

char *
hs_breeds_text(const hs_world_t *world, const GArray *ranking, size_t most)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t place = 0; place < ranking->len; place++) {
        hs_ranked_t row = g_array_index(ranking, hs_ranked_t, place);
        g_ptr_array_add(texts, g_strdup_printf("%s %s", world->spawns[row.index].pool->name,
                                               hs_percent_text(row.weight).text));
    }
    return hs_few_text(texts, most);
}
