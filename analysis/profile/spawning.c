#include "analysis/profile/profile.h"
#include "core/game/game.h"
#include "core/text/strings.h"

/* How large a change counts as, beside one of a share. */
static const double DECISIVE = 2, LARGE = 0.5, SMALL = 0.01;

#define BIOME_SHARE "share of the wild horses in %s"

hs_world_t *
hs_world_with_breed(const hs_catalogue_t *catalogue, const GPtrArray *breeds,
                    const hs_pool_t *breed)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_ptr_array_add(all, (void *) breed);
    HS_FOR_EACH_POINTER (hs_pool_t, other, breeds) {
        if (!g_str_equal(other->id, breed->id)) {
            g_ptr_array_add(all, other);
        }
    }
    return hs_world_new(catalogue, all, &catalogue->game->wild);
}

char *
hs_biome_words(const char *id)
{
    return g_strdelimit(g_strdup(hs_biome_name(id)), "_", ' ');
}

/* In one order and letter case, and each once, as the game takes them. */
static char *
list_words(const hs_node_t *list)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH_CHILD (item, list) {
        g_autofree char *lower = g_strstrip(g_ascii_strdown(item->text, -1));
        g_autofree char *words = hs_biome_words(lower);
        hs_strings_add_once(items, words);
    }
    hs_strings_sort(items);
    g_ptr_array_add(items, NULL);
    return g_strjoinv(", ", (char **) items->pdata);
}

/* The game drops fractions, and takes nothing below 1. */
static char *
price_words(const hs_node_t *range)
{
    double low = fmax(trunc(g_ascii_strtod(hs_node_at(range, 0)->text, NULL)), 1);
    double high = fmax(trunc(g_ascii_strtod(hs_node_at(range, 1)->text, NULL)), low);
    return g_strdup(hs_range_text((hs_range_t){ true, low, high }).text);
}

char *
hs_breed_label(const hs_pool_t *breed, const char *key)
{
    const hs_node_t *field = hs_node_get(breed->file, key);
    if (field == NULL) {
        return g_str_equal(key, "spawn") ? g_strdup("cowboy, spawn egg, stable, wild") : NULL;
    }
    g_autofree char *text = field->kind == HS_NODE_SCALAR ? g_strdup(field->text)
                            : g_str_equal(key, "price")   ? price_words(field)
                                                          : list_words(field);
    return *text != '\0' ? g_steal_pointer(&text) : NULL;
}

static void
add_biome(hs_facts_t *facts, const char *id, hs_world_t *world)
{
    g_autofree char *words = hs_biome_words(id);
    g_autofree char *what = g_strconcat("spawns in ", words, NULL);
    if (hs_facts_find(facts, what) != NULL) {
        return;
    }
    hs_fact_t *fact = hs_facts_text(facts, HS_TOPIC_SPAWNING, LARGE, "yes", "%s", what);
    fact->otherwise = "no";
    fact->name = g_strdup(words);
    if (world != NULL && hs_world_go(world, &(hs_place_t){ .biome = id }, NULL) &&
        !world->unmapped) {
        fact->value = hs_world_pack_size(world) > 0 ? hs_world_breed_share(world, 0) : 0;
        hs_facts_share(facts, HS_TOPIC_SPAWNING, fact->value, BIOME_SHARE, words);
    }
}

const hs_fact_t *
hs_biome_share_fact(const hs_facts_t *facts, const char *words)
{
    g_autofree char *what = g_strdup_printf(BIOME_SHARE, words);
    return hs_facts_find(facts, what);
}

static void
add_band_sizes(hs_facts_t *facts, const char *band, hs_band_sizes_t sizes)
{
    for (int mares = 0; mares < 2; mares++) {
        hs_range_t range = mares ? sizes.mares : sizes.stallions;
        hs_facts_text(facts, HS_TOPIC_GENERAL, SMALL, hs_range_text(range).text, "%s in a %s band",
                      mares ? "mares" : "stallions", band);
    }
}

static void
add_labels(hs_facts_t *facts, const hs_pool_t *breed)
{
    const struct {
        const char *key, *what, *otherwise;
        double weight;
    } labels[] = {
        { "id", "id", NULL, SMALL },
        { "name", "name", NULL, SMALL },
        { "description", "description", NULL, SMALL },
        { "country", "country", NULL, SMALL },
        { "kind", "kind", "natural", SMALL },
        { "price", "price", NULL, SMALL },
        { "undead_of", "kind of undead", NULL, LARGE },
        { "spawn", "ways to get one", NULL, LARGE },
        { "spawn_ground", "ground to spawn on", NULL, LARGE },
        { "spawn_in_dark", "spawns in the dark", "false", LARGE },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        g_autofree char *text = hs_breed_label(breed, labels[i].key);
        hs_facts_text(
            facts, g_str_has_prefix(labels[i].key, "spawn") ? HS_TOPIC_SPAWNING : HS_TOPIC_GENERAL,
            labels[i].weight, text != NULL ? text : labels[i].otherwise, "%s", labels[i].what);
    }
}

void
hs_add_spawning_facts(hs_facts_t *facts, const hs_pool_t *breed, hs_world_t *world)
{
    if (breed->file == NULL) {
        return;
    }
    hs_facts_text(facts, HS_TOPIC_GENERAL, DECISIVE, breed->rejection == NULL ? "yes" : "no",
                  "the game loads the file");
    hs_facts_text(facts, HS_TOPIC_GENERAL, DECISIVE, breed->short_key,
                  "a gene that the game skips, as its key lacks the prefix");
    hs_facts_number(facts, HS_TOPIC_SPAWNING, breed->spawn_weight, "spawn weight (commonness)");
    for (char **id = breed->biomes; *id != NULL; id++) {
        bool is_real = hs_biome_find(*id) != NULL || hs_biome_is_of_another_mod(*id);
        if (is_real && hs_breed_spawns_in(breed, &(hs_biome_t){ .id = *id })) {
            add_biome(facts, *id, world);
        } else {
            hs_facts_text(facts, HS_TOPIC_GENERAL, SMALL, "yes", "names %s, without spawning there",
                          *id)
                ->otherwise = "no";
        }
    }
    hs_facts_text(facts, HS_TOPIC_SPAWNING, LARGE, hs_spawn_time_names[breed->spawn_time],
                  "time of day to spawn");
    hs_facts_text(facts, HS_TOPIC_SPAWNING, SMALL, breed->magical_variant ? "yes" : "no",
                  "has magical herds");
    hs_facts_share(facts, HS_TOPIC_SPAWNING, breed->herd.bachelor_chance,
                   "bachelor bands, among its wild herds");
    add_band_sizes(facts, "traditional", breed->herd.traditional);
    add_band_sizes(facts, "bachelor", breed->herd.bachelor);
    add_labels(facts, breed);
}
