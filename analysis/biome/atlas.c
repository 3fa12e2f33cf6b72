#include "analysis/biome/atlas.h"

#include "core/ranking.h"
#include "core/text/words.h"

enum { MOST_BIOMES = 12, MOST_BREEDS = 3, MOST_NAMED = 6 };

typedef enum { WITH_BREEDS, FERAL_HERDS, LONERS, NO_HORSES, NUM_KINDS } kind_t;
static const char *const kind_ids[] = { "breeds", "feral_herds", "loners", "nothing" };
static const char *const kind_words[] = { NULL, "No breed, so packs of Feral Mixed",
                                          "No breed, and only lone Feral Mixed",
                                          "No horses at all" };

typedef enum {
    SPAWNS,
    NOT_WILD,
    NO_WEIGHT,
    NO_BIOMES,
    UNKNOWN_BIOMES,
    NO_GROUND,
    NUM_REASONS
} reason_t;
static const char *const reason_ids[] = { NULL,        "not_wild",       "no_weight",
                                          "no_biomes", "unknown_biomes", "no_ground" };
static const char *const reason_words[] = {
    NULL,
    "'spawn' leaves out wild",
    "the spawn weight is 0",
    "'biomes' is empty",
    "'biomes' has no id that Minecraft knows",
    "the Nether and the End need 'spawn_ground'",
};

typedef struct {
    const char *name;
    double num_breeds;
    char *breeds;
} row_t;

static void
row_clear(void *data)
{
    g_free(((row_t *) data)->breeds);
}

/* Records the world's place in `list`, and adds its row if it has breeds. */
static kind_t
survey(const hs_biome_question_t *self, const hs_biome_t *biome, hs_node_t *list, GArray *rows)
{
    const hs_world_t *world = self->world;
    hs_node_t *entry = hs_json_map(list, NULL);
    hs_json_text(entry, "biome", biome->id);
    g_autoptr(GArray) ranking = hs_rank_breeds(world);
    hs_record_breeds(entry, world, ranking);
    size_t num_breeds = ranking->len - (hs_world_breed_share(world, world->breeds->len) > 0);
    kind_t kind = num_breeds > 0          ? WITH_BREEDS
                  : ranking->len == 0     ? NO_HORSES
                  : hs_only_loners(world) ? LONERS
                                          : FERAL_HERDS;
    hs_json_text(entry, "has", kind_ids[kind]);
    if (kind == WITH_BREEDS) {
        row_t row = { hs_biome_name(biome->id), (double) num_breeds,
                      hs_breeds_text(world, ranking, self->all ? ranking->len : MOST_BREEDS) };
        g_array_append_val(rows, row);
    }
    return kind;
}

/* `seen` is whether it spawns in a listed biome at some hour. */
static reason_t
why_never(const hs_pool_t *breed, bool seen)
{
    bool known = false, modded = false;
    for (char **id = breed->biomes; *id != NULL; id++) {
        known |= hs_biome_find(*id) != NULL;
        modded |= hs_biome_is_of_another_mod(*id);
    }
    return !breed->allows_wild        ? NOT_WILD
           : breed->spawn_weight <= 0 ? NO_WEIGHT
           : breed->biomes[0] == NULL ? NO_BIOMES
           : seen || modded           ? SPAWNS
           : known                    ? NO_GROUND
                                      : UNKNOWN_BIOMES;
}

static void
list_names(const hs_biome_question_t *self, const char *opening, const GPtrArray *names)
{
    if (names->len > 0) {
        g_autofree char *text = hs_few_text(names, self->all ? names->len : MOST_NAMED);
        hs_answer_item(self->answer, "%s: %s.", opening, text);
    }
}

static void
describe_never(const hs_biome_question_t *self, const GPtrArray *biomes)
{
    hs_world_t *world = self->world;
    g_autofree bool *seen = g_new0(bool, world->num_spawns);
    for (size_t b = 0; b < biomes->len; b++) {
        hs_world_go(world, &(hs_place_t){ .biome = ((hs_biome_t *) biomes->pdata[b])->id }, NULL);
        for (size_t i = 0; i < world->num_spawns; i++) {
            seen[i] |= world->spawns[i].chance > 0;
        }
    }
    hs_node_t *map = hs_json_map(self->answer->data, "never_spawn");
    for (reason_t reason = NOT_WILD; reason < NUM_REASONS; reason++) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        for (size_t i = 0; i < world->breeds->len; i++) {
            const hs_pool_t *breed = world->spawns[i].pool;
            if (why_never(breed, seen[i]) == reason) {
                g_ptr_array_add(names, breed->name);
                hs_json_text(map, breed->id, reason_ids[reason]);
            }
        }
        list_names(self, hs_phrase("Never wild, as %s", reason_words[reason]).text, names);
    }
}

void
hs_describe_atlas(const hs_biome_question_t *self)
{
    hs_world_t *world = self->world;
    hs_place_t place = world->place;
    g_autoptr(GPtrArray) biomes = hs_biomes_to_list(world);
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(row_t));
    g_array_set_clear_func(rows, row_clear);
    hs_node_t *list = hs_json_list(self->answer->data, "biomes");
    g_autofree kind_t *kinds = g_new(kind_t, biomes->len);
    g_autofree bool *met = g_new0(bool, world->num_spawns);
    size_t num_met = 0;
    for (size_t b = 0; b < biomes->len; b++) {
        place.biome = ((const hs_biome_t *) biomes->pdata[b])->id;
        hs_world_go(world, &place, NULL);
        kinds[b] = survey(self, biomes->pdata[b], list, rows);
        for (size_t i = 0; i < world->breeds->len; i++) {
            num_met += !met[i] && world->spawns[i].chance > 0;
            met[i] |= world->spawns[i].chance > 0;
        }
    }
    bool timed = place.time != HS_ANY_TIME;
    hs_answer_say(self->answer, "Of %u breed%s, %zu spawn%s wild%s%s in %u of %u biomes.",
                  world->breeds->len, hs_plural(world->breeds->len), num_met,
                  num_met == 1 ? "s" : "", timed ? " by " : "",
                  timed ? hs_spawn_time_names[place.time] : "", rows->len, biomes->len);
    hs_sort_largest_first(rows, row_t, num_breeds);
    size_t shown = hs_biome_rows(self, rows->len, MOST_BIOMES);
    for (size_t i = 0; i < shown; i++) {
        const row_t *row = &g_array_index(rows, row_t, i);
        if (i == 0) {
            hs_answer_table(self->answer, HS_NAMES("Biome", "Breeds, by share of its horses"));
        }
        hs_answer_row(self->answer, HS_NAMES(row->name, row->breeds));
    }
    hs_biome_say_rest(self, rows->len - shown, "biomes with breeds");
    for (kind_t kind = FERAL_HERDS; kind < NUM_KINDS; kind++) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        for (size_t b = 0; b < biomes->len; b++) {
            if (kinds[b] == kind) {
                g_ptr_array_add(names,
                                (char *) hs_biome_name(((hs_biome_t *) biomes->pdata[b])->id));
            }
        }
        list_names(self, kind_words[kind], names);
    }
    describe_never(self, biomes);
    hs_biome_say_unmapped(self);
    hs_answer_say(self->answer, "'herdsim biome ID' tells what a player meets in one of them.");
}
