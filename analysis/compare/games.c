#include "analysis/biome/biome.h"
#include "analysis/compare/genes.h"
#include "analysis/compare/pictures.h"
#include "analysis/game_remarks.h"
#include "analysis/odds/associations.h"
#include "core/game/game.h"
#include "core/text/strings.h"

enum { FOUNDERS = 6, MOST_PICTURES = 24, MOST_NAMED = 4 };

/* How large a change counts as, beside one of a share. */
static const double WHOLE_BREED = 1, LARGE = 0.5, SMALL = 0.01;

/* A breed of either game, by its id. Feral Mixed is the last. */
typedef struct {
    const hs_pool_t *pools[2]; /* NULL where a game lacks it */
    size_t places[2];          /* among each world's breeds */
    const char *name;
} namesakes_t;

static GArray *
pair_breeds(hs_world_t *const worlds[2])
{
    GArray *breeds = g_array_new(false, true, sizeof(namesakes_t));
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    for (int side = 0; side < 2; side++) {
        for (size_t place = 0; place < worlds[side]->breeds->len; place++) {
            const hs_pool_t *pool = worlds[side]->breeds->pdata[place];
            if (!g_hash_table_contains(numbers, pool->id)) {
                g_hash_table_insert(numbers, pool->id, GUINT_TO_POINTER(breeds->len));
                g_array_set_size(breeds, breeds->len + 1);
            }
            namesakes_t *breed = &g_array_index(
                breeds, namesakes_t, GPOINTER_TO_UINT(g_hash_table_lookup(numbers, pool->id)));
            breed->pools[side] = pool;
            breed->places[side] = place;
            breed->name = pool->name;
        }
    }
    namesakes_t feral = { { worlds[0]->feral, worlds[1]->feral },
                          { worlds[0]->breeds->len, worlds[1]->breeds->len },
                          worlds[1]->feral->name };
    return g_array_append_val(breeds, feral);
}

static void
add_settings(hs_facts_t *facts, const hs_catalogue_t *catalogue, const hs_wild_settings_t *wild)
{
    const hs_game_t *game = catalogue->game;
    hs_facts_text(facts, HS_TOPIC_GENERAL, SMALL, game != NULL ? game->files->version : NULL,
                  "the game's version");
    hs_facts_text(facts, HS_TOPIC_HEALTH, WHOLE_BREED,
                  HS_NAMES("full", "no deaths", "off")[hs_game_health(catalogue)], "health mode");
    hs_facts_text(facts, HS_TOPIC_SPAWNING, LARGE, wild->feral_enabled ? "yes" : "no",
                  "Feral Mixed spawns");
    hs_facts_number(facts, HS_TOPIC_SPAWNING, wild->feral_herd_weight,
                    "spawn weight of Feral Mixed herds");
    hs_facts_share(facts, HS_TOPIC_SPAWNING, wild->magical_chance,
                   "magical herds, among wild herds");
    for (char **id = wild->feral_biomes; id != NULL && *id != NULL; id++) {
        g_autofree char *words = hs_biome_words(*id);
        hs_facts_text(facts, HS_TOPIC_SPAWNING, SMALL, "yes",
                      "the biomes set for Feral Mixed name %s", words)
            ->otherwise = "no";
    }
}

static void
add_biomes(hs_facts_t *const facts[2], hs_world_t *const worlds[2], const GArray *breeds)
{
    g_autoptr(GPtrArray) old = hs_biomes_to_list(worlds[0]), new = hs_biomes_to_list(worlds[1]);
    for (const hs_biome_t *biome = hs_biomes; biome->id != NULL; biome++) {
        if (!g_ptr_array_find(old, biome, NULL) && !g_ptr_array_find(new, biome, NULL)) {
            continue;
        }
        g_autofree char *words = hs_biome_words(biome->id);
        bool spawns[2];
        for (int side = 0; side < 2; side++) {
            spawns[side] = hs_world_go(worlds[side], &(hs_place_t){ .biome = biome->id }, NULL) &&
                           hs_world_pack_size(worlds[side]) > 0;
        }
        HS_FOR_EACH (const namesakes_t, breed, breeds) {
            double shares[2];
            for (int side = 0; side < 2; side++) {
                shares[side] = spawns[side] && breed->pools[side] != NULL
                                   ? hs_world_breed_share(worlds[side], breed->places[side])
                                   : 0;
            }
            for (int side = 0; side < 2 && shares[0] != shares[1]; side++) {
                hs_facts_share(facts[side], HS_TOPIC_SPAWNING, shares[side],
                               "%s: share of the wild horses in %s", breed->name, words);
            }
        }
    }
}

static bool
draws_any(const hs_pool_t *breed, const hs_catalogue_t *catalogue, const GPtrArray *keys)
{
    bool draws = false;
    HS_FOR_EACH_POINTER (const char, key, keys) {
        const hs_gene_t *gene = hs_catalogue_find(catalogue, key);
        HS_FOR_EACH_POINTER (const hs_strain_t, strain, breed->strains) {
            draws |= gene != NULL && hs_strain_origin(strain, gene).table != NULL;
        }
    }
    return draws;
}

static bool
are_alike(const hs_node_t *left, const hs_node_t *right)
{
    bool alike = left->kind == right->kind && g_strcmp0(left->key, right->key) == 0 &&
                 g_strcmp0(left->text, right->text) == 0 &&
                 hs_node_size(left) == hs_node_size(right);
    for (size_t i = 0; alike && i < hs_node_size(left); i++) {
        alike = are_alike(hs_node_at(left, i), hs_node_at(right, i));
    }
    return alike;
}

/* A breed's horses take a while to work out, so that is done only where they may differ. Returns
 * whether it was. */
static bool
compare_breed(GArray *changes, hs_catalogue_t *const games[2], const namesakes_t *breed,
              const GPtrArray *changed_genes)
{
    bool may_differ = !are_alike(breed->pools[0]->file, breed->pools[1]->file);
    bool other_health = hs_game_health(games[0]) != hs_game_health(games[1]);
    for (int side = 0; side < 2; side++) {
        may_differ |= draws_any(breed->pools[side], games[side], changed_genes) ||
                      (other_health && hs_health_spares_pool(games[side], breed->pools[side]));
    }
    if (may_differ) {
        g_autoptr(hs_profile_t) old = hs_profile_new(games[0], breed->pools[0], NULL);
        g_autoptr(hs_profile_t) new = hs_profile_new(games[1], breed->pools[1], NULL);
        hs_changes_add(changes, old->facts, new->facts, breed->name);
    } else {
        g_autoptr(hs_facts_t) old = hs_facts_new(), new = hs_facts_new();
        hs_add_spawning_facts(old, breed->pools[0], NULL);
        hs_add_spawning_facts(new, breed->pools[1], NULL);
        hs_changes_add(changes, old, new, breed->name);
    }
    return may_differ;
}

typedef enum { ADDED, REMOVED, CHANGED, NUM_FATES } fate_t;

static void
describe_fates(hs_answer_t *answer, GPtrArray *const fates[NUM_FATES])
{
    hs_node_t *data = hs_json_map(answer->data, "breeds");
    g_autoptr(GString) text = g_string_new("");
    for (fate_t fate = 0; fate < NUM_FATES; fate++) {
        const char *word = HS_NAMES("added", "removed", "changed")[fate];
        hs_node_t *ids = hs_json_list(data, word);
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        HS_FOR_EACH_POINTER (const hs_pool_t, breed, fates[fate]) {
            hs_json_text(ids, NULL, breed->id);
            g_ptr_array_add(names, breed->name);
        }
        if (names->len > 0) {
            g_autofree char *few = hs_few_text(names, MOST_NAMED);
            g_string_append_printf(text, "%s%u breed%s %s: %s.", text->len > 0 ? " " : "",
                                   names->len, names->len == 1 ? " is" : "s are", word, few);
        }
    }
    if (text->len > 0) {
        hs_answer_say(answer, "%s", text->str);
    }
}

static void
compare_breeds(hs_difference_t *self, hs_catalogue_t *const games[2], const GArray *breeds,
               hs_facts_t *const facts[2], const GPtrArray *changed_genes)
{
    g_autoptr(GPtrArray) added = g_ptr_array_new(), removed = g_ptr_array_new(),
                         changed = g_ptr_array_new();
    GPtrArray *const fates[] = { added, removed, changed };
    size_t unpainted = 0;
    for (size_t i = 0; i + 1 < breeds->len; i++) {
        const namesakes_t *breed = &g_array_index(breeds, namesakes_t, i);
        fate_t fate = breed->pools[0] == NULL ? ADDED : breed->pools[1] == NULL ? REMOVED : CHANGED;
        guint before = self->changes->len;
        bool paint = fate != CHANGED || compare_breed(self->changes, games, breed, changed_genes);
        if (fate == CHANGED && self->changes->len == before) {
            continue;
        }
        g_ptr_array_add(fates[fate], (void *) breed->pools[fate != REMOVED]);
        if (paint && self->pictures != NULL && self->pictures->len >= MOST_PICTURES) {
            paint = false;
            unpainted++;
        }
        for (int side = 0; side < 2; side++) {
            const hs_pool_t *pool = breed->pools[side];
            hs_facts_text(facts[side], HS_TOPIC_GENERAL, WHOLE_BREED,
                          pool != NULL ? "present" : "absent", "the breed %s", breed->name);
            if (paint && pool != NULL) {
                hs_picture_founders(
                    self, games[side], pool,
                    HS_NAMES("added", "removed", side ? "new founders" : "old founders")[fate],
                    FOUNDERS);
            }
        }
    }
    describe_fates(self->answer, fates);
    if (unpainted > 0) {
        hs_answer_say(self->notes, "To keep the page small, %zu of those breeds are not painted.",
                      unpainted);
    }
}

/* The names of its files that the other game has not, word for word. */
static void
list_other_files(const hs_game_t *game, const hs_game_t *other, GPtrArray *names)
{
    g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);
    HS_FOR_EACH_POINTER (const hs_game_file_t, file, other->files->list) {
        g_hash_table_add(texts, file->text != NULL ? file->text : "");
    }
    HS_FOR_EACH_POINTER (const hs_game_file_t, file, game->files->list) {
        g_autofree char *name = g_filename_display_basename(file->path);
        if (file->text != NULL && !g_hash_table_contains(texts, file->text)) {
            hs_strings_add_once(names, name);
        }
    }
}

static void
add_notes(hs_difference_t *self, hs_catalogue_t *const games[2])
{
    bool of_folders = games[0] == games[1];
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (int side = 0; side < 2 && !of_folders; side++) {
        list_other_files(games[side]->game, games[!side]->game, files);
    }
    self->none =
        of_folders
            ? "Nothing changes for players: the two folders hold the same breeds."
            : "Nothing changes for players in the breeds, genes and settings that herdsim reads.";
    if (self->changes->len == 0 && files->len > 0) {
        g_autofree char *few = hs_few_text(files, MOST_NAMED);
        hs_answer_say(self->notes,
                      "These differ, but only in their layout, their notes or what herdsim "
                      "does not read: %s.",
                      few);
    }
    hs_answer_say(self->notes,
                  "Compared: which breeds there are, each one's founders and first foals, "
                  "and their shares of each biome's horses%s",
                  of_folders
                      ? ", as if the folder's breeds were the only ones."
                      : "; the gene files; and the settings for spawning and health. The mod's "
                        "program code is not compared, nor the genes that are built into it.");
}

void
hs_compare_games(hs_difference_t *self, hs_catalogue_t *const games[2], hs_world_t *const worlds[2])
{
    g_autoptr(hs_facts_t) old = hs_facts_new(), new = hs_facts_new();
    hs_facts_t *const facts[] = { old, new };
    g_autoptr(GArray) breeds = pair_breeds(worlds);
    g_autoptr(GPtrArray) changed_genes = hs_compare_genes(self->changes, games);
    for (int side = 0; side < 2; side++) {
        add_settings(facts[side], games[side], &worlds[side]->settings);
    }
    compare_breeds(self, games, breeds, facts, changed_genes);
    add_biomes(facts, worlds, breeds);
    hs_changes_add(self->changes, old, new, NULL);
    add_notes(self, games);
}
