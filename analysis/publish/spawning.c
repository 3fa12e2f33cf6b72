/* Where and how often it spawns. */
#include "analysis/publish/leaflet.h"
#include "core/game/game.h"
#include "core/pool/breed_labels.h"

char *
hs_breed_tagline(const hs_pool_t *breed)
{
    g_autofree char *kind = hs_breed_label(breed, "kind");
    g_autofree char *country = hs_breed_label(breed, "country");
    bool magical = kind != NULL && g_ascii_strcasecmp(g_strstrip(kind), "magical") == 0;
    GString *text = g_string_new(magical ? "A magical breed" : "A horse breed");
    if (country != NULL) {
        g_string_append(text, " ·");
        g_auto(GStrv) words = g_strsplit_set(country, "_ ", -1);
        for (char **word = words; *word != NULL; word++) {
            if (!g_strv_contains(HS_NAMES("and", "of", "the"), *word)) {
                **word = g_ascii_toupper(**word);
            }
            g_string_append_printf(text, " %s", *word);
        }
    }
    return g_string_free(text, false);
}

static void
describe_commonness(const hs_pool_t *breed, hs_answer_t *text)
{
    g_autofree char *tier =
        g_strdelimit(g_strdup(hs_nearest_commonness(breed->spawn_weight)), "_", ' ');
    double ratio = breed->spawn_weight / HS_MODERATE_SPAWN_WEIGHT;
    if (ratio == 1) {
        hs_answer_say(text, "It is moderately common.");
        return;
    }
    hs_answer_say(text,
                  "It is %s: where a moderately common breed spawns too, you meet %.3g "
                  "of its herds for every %.3g of theirs.",
                  g_str_equal(tier, "moderate") ? "moderately common" : tier, fmax(ratio, 1),
                  fmax(1 / ratio, 1));
}

/* Only a game tells what else spawns there. */
static void
describe_shares(const hs_facts_t *facts, const GPtrArray *biomes, hs_passage_t *passage)
{
    HS_FOR_EACH_POINTER (const char, biome, biomes) {
        const hs_fact_t *share = hs_biome_share_fact(facts, biome);
        if (share == NULL) {
            continue;
        }
        if (passage->bars->len == 0) {
            hs_answer_say(
                passage->text,
                "Its share of each biome's wild horses, by day and night together, is about:");
            hs_answer_table(passage->text, HS_NAMES("Biome", "Wild horses of this breed"));
        }
        hs_answer_row(passage->text, HS_NAMES(biome, hs_player_share_text(share->value).text));
        g_array_append_val(passage->bars, share->value);
    }
}

static bool
lacks_ground(const hs_pool_t *breed)
{
    bool grassless = false;
    for (char **id = breed->biomes; *id != NULL; id++) {
        const hs_biome_t *biome = hs_biome_find(*id);
        grassless |= biome != NULL && biome->kind == HS_BIOME_NO_GRASS;
    }
    return grassless && !breed->has_spawn_ground;
}

static void
describe_magical_herds(const hs_profile_t *breed, hs_answer_t *text)
{
    const hs_game_t *game = breed->catalogue->game;
    double chance = (game != NULL ? game->wild : HS_DEFAULT_WILD_SETTINGS).magical_chance;
    if (breed->pool->magical_variant && chance > 0) {
        hs_answer_say(text,
                      "Of its wild herds, %s are magical: their horses share one more magical "
                      "gene, picked at random. The rest of this page leaves that gene out.",
                      hs_player_share_text(chance).text);
    }
}

static void
describe_wild(const hs_profile_t *breed, hs_passage_t *passage)
{
    g_autoptr(GPtrArray) biomes = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const hs_fact_t, fact, breed->facts->list) {
        bool is_biome = fact->topic == HS_TOPIC_SPAWNING && fact->name != NULL;
        const hs_fact_t *share = is_biome ? hs_biome_share_fact(breed->facts, fact->name) : NULL;
        if (is_biome && (share == NULL || share->value > 0)) {
            g_ptr_array_add(biomes, fact->name);
        }
    }
    if (biomes->len == 0) {
        hs_answer_say(passage->text, "It does not spawn in the wild.");
        return;
    }
    g_autofree char *names = hs_few_text(biomes, biomes->len);
    hs_answer_say(
        passage->text, "Wild herds spawn %s in %s: %s.",
        HS_NAMES("by day and night", "only by day", "only at night")[breed->pool->spawn_time],
        biomes->len == 1 ? "one biome" : "these biomes", names);
    if (breed->catalogue->game == NULL && lacks_ground(breed->pool)) {
        hs_answer_say(passage->text, "In the Nether and the End it finds no ground of its own, so "
                                     "it spawns only in a biome where another breed does.");
    }
    describe_commonness(breed->pool, passage->text);
    describe_magical_herds(breed, passage->text);
    describe_shares(breed->facts, biomes, passage);
}

static void
describe_other_sources(const hs_pool_t *breed, hs_answer_t *text)
{
    g_autofree char *list = hs_breed_label(breed, "spawn");
    g_autoptr(GPtrArray) ways = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *source = HS_NAMES("cowboy", "stable", "spawn egg");
         list != NULL && *source != NULL; source++) {
        if (strstr(list, *source) != NULL) {
            g_ptr_array_add(ways, g_strconcat("a ", *source, NULL));
        }
    }
    if (ways->len > 0) {
        g_ptr_array_add(ways, NULL);
        g_autofree char *words = hs_list_text((const char *const *) ways->pdata, "or");
        g_autofree char *price = hs_breed_label(breed, "price");
        hs_answer_say(text, "You can get one from %s.%s%s%s", words,
                      price != NULL ? " Its price is " : "", price != NULL ? price : "",
                      price != NULL ? "." : "");
    }
}

static void
describe_strains(const hs_pool_t *breed, hs_answer_t *text)
{
    g_autoptr(GPtrArray) strains = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH_POINTER (const hs_strain_t, strain, breed->strains) {
        if (strain->name != NULL && strain->share > 0) {
            g_ptr_array_add(strains, g_strdup_printf("%s (%s)", strain->name,
                                                     hs_player_share_text(strain->share).text));
        }
    }
    if (strains->len > 1) {
        g_autofree char *names = hs_few_text(strains, strains->len);
        hs_answer_say(text, "It comes in %u strains: %s.", strains->len, names);
    }
}

void
hs_leaflet_add_spawning(hs_leaflet_t *self)
{
    describe_wild(self->breed, hs_leaflet_section(self, "where", "Where to find it"));
    hs_answer_t *text = hs_leaflet_passage(self, "")->text;
    describe_other_sources(self->breed->pool, text);
    describe_strains(self->breed->pool, text);
}
