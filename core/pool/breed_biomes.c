/* The game does not check a breed's biomes, so a misspelt one silently gets no herds. */
#include "core/pool/breed_internal.h"
#include "core/text/words.h"

/* Minecraft 26.1's own. */
static const char biomes[] =
    "badlands bamboo_jungle basalt_deltas beach birch_forest cherry_grove cold_ocean "
    "crimson_forest dark_forest deep_cold_ocean deep_dark deep_frozen_ocean deep_lukewarm_ocean "
    "deep_ocean desert dripstone_caves end_barrens end_highlands end_midlands eroded_badlands "
    "flower_forest forest frozen_ocean frozen_peaks frozen_river grove ice_spikes jagged_peaks "
    "jungle lukewarm_ocean lush_caves mangrove_swamp meadow mushroom_fields nether_wastes ocean "
    "old_growth_birch_forest old_growth_pine_taiga old_growth_spruce_taiga pale_garden plains "
    "river savanna savanna_plateau small_end_islands snowy_beach snowy_plains snowy_slopes "
    "snowy_taiga soul_sand_valley sparse_jungle stony_peaks stony_shore sunflower_plains swamp "
    "taiga the_end the_void warm_ocean warped_forest windswept_forest windswept_gravelly_hills "
    "windswept_hills windswept_savanna wooded_badlands";

static void
check_biome(hs_breed_reader_t *self, const hs_node_t *node, const char *const *names)
{
    const char *colon = strchr(node->text, ':');
    const char *name = colon != NULL ? colon + 1 : node->text;
    g_autofree char *mod = g_strndup(node->text, colon != NULL ? colon - node->text : 0);
    bool of_another_mod = *mod != '\0' && hs_nearest_name(mod, HS_NAMES("minecraft")) == NULL;
    if (of_another_mod || (g_str_equal(mod, "minecraft") && g_strv_contains(names, name))) {
        return;
    }
    g_autofree char *shown = hs_excerpt(node->text);
    const char *meant = hs_nearest_name(name, names);
    g_autofree char *fix = meant != NULL
                               ? g_strdup_printf("Did you mean \"minecraft:%s\"?", meant)
                               : g_strdup("Write a biome's id, such as \"minecraft:plains\".");
    hs_breed_warn(self, node, "unknown-biome",
                  "\"%s\" is not the id of a Minecraft biome. The game loads the file, but the "
                  "breed never spawns there. %s",
                  shown, fix);
}

void
hs_breed_check_biomes(hs_breed_reader_t *self)
{
    const hs_node_t *list = hs_node_get(self->root, "biomes");
    g_auto(GStrv) names = g_strsplit(biomes, " ", -1);
    for (size_t i = 0; i < hs_node_size(list); i++) {
        if (hs_node_at(list, i)->quoted) {
            check_biome(self, hs_node_at(list, i), (const char *const *) names);
        }
    }
}
