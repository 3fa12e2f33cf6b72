#include "analysis/odds/spawns.h"

#include "core/text/json.h"
#include "core/text/words.h"

#include <string.h>

static void
explain_empty_biome(const GPtrArray *breeds, const char *biome, GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (size_t i = 0; i < breeds->len; i++) {
        for (char **id = ((hs_pool_t *) breeds->pdata[i])->biomes; id && *id; id++) {
            if (!g_ptr_array_find_with_equal_func(known, *id, g_str_equal, NULL)) {
                g_ptr_array_add(known, *id);
            }
        }
    }
    g_ptr_array_add(known, NULL);
    g_autofree char *fix = biome && known->len > 1
                               ? hs_suggestion(biome, (const char *const *) known->pdata)
                               : g_strdup("A breed needs 'biomes' for that.");
    (void) hs_fail(error,
                   "none of these breeds spawns wild%s%s. %s Where no breed fits, the game spawns "
                   "Feral Mixed horses: the pool 'wild'.",
                   biome ? " in " : "", biome ? biome : "", fix);
}

hs_pool_t *
hs_wild_spawns(const GPtrArray *breeds, const char *biome, hs_node_t *shares, GError **error)
{
    g_autofree char *id = NULL;
    if (biome) {
        g_autofree char *typed = g_strdelimit(g_strstrip(g_ascii_strdown(biome, -1)), " ", '_');
        id = g_strconcat(strchr(typed, ':') ? "" : "minecraft:", typed, NULL);
    }
    g_autofree hs_pool_t **pools = g_new0(hs_pool_t *, breeds->len);
    g_autofree double *weights = g_new0(double, breeds->len);
    size_t count = 0, strains = 0;
    double total = 0;
    for (size_t i = 0; i < breeds->len; i++) {
        hs_pool_t *breed = breeds->pdata[i];
        const char *const *biomes = (const char *const *) breed->biomes;
        if (breed->allows_wild && breed->spawn_weight > 0 && biomes && biomes[0] &&
            (!id || g_strv_contains(biomes, id))) {
            pools[count] = breed;
            weights[count++] = breed->spawn_weight;
            total += breed->spawn_weight;
            strains += breed->strains->len;
        }
    }
    if (count == 0) {
        explain_empty_biome(breeds, id, error);
        return NULL;
    }
    if (strains > HS_MAX_STRAINS) {
        (void) hs_fail(error, "these breeds have %zu strains, and a mix may have %d.", strains,
                       HS_MAX_STRAINS);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        hs_json_number(shares, pools[i]->id, weights[i] / total);
    }
    return hs_pool_mix(pools, weights, count);
}
