#include "core/pool/biomes.h"

#include "core/text/node.h"
#include "core/text/words.h"

#include <string.h>

/* Minecraft 26.1's own, and then the few of other mods' whose analogues are known. */
const hs_biome_t hs_biomes[] = {
    { "minecraft:badlands", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:bamboo_jungle", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:basalt_deltas", .kind = HS_BIOME_NO_GRASS },
    { "minecraft:beach", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:birch_forest", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:cherry_grove", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:cold_ocean", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:crimson_forest", .kind = HS_BIOME_NO_GRASS },
    { "minecraft:dark_forest", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:deep_cold_ocean", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:deep_dark", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:deep_frozen_ocean", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:deep_lukewarm_ocean", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:deep_ocean", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:desert", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:dripstone_caves", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:end_barrens", .kind = HS_BIOME_NO_GRASS },
    { "minecraft:end_highlands", .kind = HS_BIOME_NO_GRASS },
    { "minecraft:end_midlands", .kind = HS_BIOME_NO_GRASS },
    { "minecraft:eroded_badlands", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:flower_forest", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:forest", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:frozen_ocean", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:frozen_peaks", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:frozen_river", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:grove", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:ice_spikes", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:jagged_peaks", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:jungle", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:lukewarm_ocean", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:lush_caves", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:mangrove_swamp", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:meadow", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:mushroom_fields", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:nether_wastes", .kind = HS_BIOME_NO_GRASS },
    { "minecraft:ocean", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:old_growth_birch_forest", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:old_growth_pine_taiga", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:old_growth_spruce_taiga", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:pale_garden", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:plains", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:river", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:savanna", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:savanna_plateau", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:small_end_islands", .kind = HS_BIOME_NO_GRASS },
    { "minecraft:snowy_beach", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:snowy_plains", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:snowy_slopes", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:snowy_taiga", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:soul_sand_valley", .kind = HS_BIOME_NO_GRASS },
    { "minecraft:sparse_jungle", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:stony_peaks", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:stony_shore", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:sunflower_plains", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:swamp", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:taiga", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:the_end", .kind = HS_BIOME_NO_GRASS },
    { "minecraft:the_void", .kind = HS_BIOME_NO_GRASS },
    { "minecraft:warm_ocean", .kind = HS_BIOME_OF_LONERS },
    { "minecraft:warped_forest", .kind = HS_BIOME_NO_GRASS },
    { "minecraft:windswept_forest", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:windswept_gravelly_hills", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:windswept_hills", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:windswept_savanna", .kind = HS_BIOME_OF_PACKS },
    { "minecraft:wooded_badlands", .kind = HS_BIOME_OF_PACKS },
    { "terralith:steppe", HS_BIOME_OF_LONERS, { "minecraft:plains", "minecraft:windswept_hills" } },
    { 0 },
};

const hs_biome_t *
hs_biome_find(const char *id)
{
    const hs_biome_t *biome = hs_biomes;
    while (biome->id != NULL && !g_str_equal(biome->id, id)) {
        biome++;
    }
    return biome->id != NULL ? biome : NULL;
}

static const char *
without_mod(const char *id)
{
    const char *colon = strchr(id, ':');
    return colon != NULL ? colon + 1 : id;
}

bool
hs_biome_is_of_another_mod(const char *id)
{
    const char *name = without_mod(id);
    g_autofree char *mod = g_strndup(id, name > id ? name - id - 1 : 0);
    return *mod != '\0' && *name != '\0' && hs_nearest_name(mod, HS_NAMES("minecraft")) == NULL;
}

const char *
hs_biome_name(const char *id)
{
    return g_str_has_prefix(id, "minecraft:") ? without_mod(id) : id;
}

const char *
hs_biome_nearest(const char *typed)
{
    const char *names[G_N_ELEMENTS(hs_biomes)] = { NULL };
    for (size_t i = 0; hs_biomes[i].id != NULL; i++) {
        names[i] = without_mod(hs_biomes[i].id);
    }
    const char *meant = hs_nearest_name(without_mod(typed), names);
    for (size_t i = 0; meant != NULL; i++) {
        if (names[i] == meant) {
            return hs_biomes[i].id;
        }
    }
    return NULL;
}

char *
hs_biome_parse(const char *typed, GError **error)
{
    g_autoptr(GString) text = g_string_ascii_down(g_string_new(typed));
    g_string_replace(text, ": ", ":", 1);
    g_autofree char *lower = g_strdup(g_strstrip(text->str));
    g_strdelimit(lower, " ", '_');
    if (hs_biome_is_of_another_mod(lower)) {
        return g_steal_pointer(&lower);
    }
    g_strdelimit(lower, "-", '_');
    g_autofree char *id = g_strconcat(strchr(lower, ':') != NULL ? "" : "minecraft:", lower, NULL);
    if (hs_biome_find(id) != NULL) {
        return g_steal_pointer(&id);
    }
    hs_phrase_t shown = hs_excerpt(typed);
    const char *meant = hs_biome_nearest(id);
    if (meant != NULL) {
        (void) hs_fail(error, "Minecraft has no biome '%s'. Did you mean '%s'?", shown.text,
                       hs_biome_name(meant));
    } else {
        (void) hs_fail(error,
                       "Minecraft has no biome '%s'. 'herdsim biome --all' lists them; another "
                       "mod's needs its prefix, as in terralith:steppe.",
                       shown.text);
    }
    return NULL;
}

bool
hs_biome_is_listed(const hs_biome_t *self, char *const *ids)
{
    for (; *ids != NULL; ids++) {
        if (g_str_equal(*ids, self->id) || g_strv_contains(self->analogues, *ids)) {
            return true;
        }
    }
    return false;
}
