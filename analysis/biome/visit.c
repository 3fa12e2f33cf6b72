#include "analysis/biome/visit.h"

#include "analysis/odds/wording.h"
#include "core/ranking.h"

enum { MOST_NAMED = 10 };
static const double RARE = 0.05;

void
hs_visit_clear(hs_visit_t *self)
{
    g_clear_pointer(&self->colours, g_array_unref);
    g_clear_pointer(&self->finds, g_array_unref);
}

/* Records the colours, or else the markings and parts, and returns those that can be met. */
static GArray *
look_at(const hs_biome_question_t *self, hs_pack_odds_t *odds, bool colours, GPtrArray *tangled)
{
    GArray *sights = g_array_new(false, false, sizeof(hs_sight_t));
    hs_node_t *map = hs_json_map(self->answer->data, colours ? "colours" : "features");
    for (size_t f = 0; f < self->catalogue->look->len; f++) {
        const hs_facet_t *facet = hs_facet_at(self->catalogue->look, f);
        bool wanted = colours ? facet->kind == HS_FACET_COLOUR
                              : facet->kind == HS_FACET_MARKING || facet->kind == HS_FACET_PART;
        for (size_t i = 0; wanted && i < facet->features->len; i++) {
            const hs_feature_t *feature = hs_feature_at(facet, i);
            if (!hs_pack_odds_ask(odds, feature->rule, false)) {
                g_ptr_array_add(tangled, feature->name);
                continue;
            }
            hs_sighting_t sighting = hs_pack_odds_total(odds);
            if (sighting.horse > 0) {
                hs_sight_t sight = { feature, sighting, hs_pack_odds_source(odds), sighting.horse };
                g_array_append_val(sights, sight);
                hs_node_t *entry = hs_json_map(map, feature->id);
                hs_json_text(entry, "name", feature->name);
                hs_record_sighting(entry, odds);
            }
        }
    }
    hs_sort_largest_first(sights, hs_sight_t, rank);
    return sights;
}

/* Feral Mixed and magical herds can bring almost any marking anywhere, so what is special to a
 * biome is what its breeds bring. */
static GArray *
choose_finds(const hs_world_t *world, const GArray *markings)
{
    GArray *finds = g_array_new(false, false, sizeof(hs_sight_t));
    for (size_t i = 0; i < markings->len; i++) {
        hs_sight_t sight = g_array_index(markings, hs_sight_t, i);
        double share = sight.sighting.horse;
        sight.rank = (sight.feature->gene->phase == HS_MAGICAL) +
                     (sight.source != NULL && sight.source != world->feral ? 3 - share : share);
        if (share < RARE) {
            g_array_append_val(finds, sight);
        }
    }
    hs_sort_largest_first(finds, hs_sight_t, rank);
    /* The sources take turns, or one breed would fill the list. */
    hs_sight_t *sights = (hs_sight_t *) (void *) finds->data;
    for (size_t i = 0; i < finds->len; i++) {
        sights[i].rank = 0;
        for (size_t earlier = 0; earlier < i; earlier++) {
            sights[i].rank -= sights[earlier].source == sights[i].source;
        }
    }
    hs_sort_largest_first(finds, hs_sight_t, rank);
    return finds;
}

static void
say_lead(const hs_biome_question_t *self, const GArray *breeds)
{
    const hs_world_t *world = self->world;
    g_autofree char *place = hs_world_place_text(world);
    size_t count = breeds->len - (hs_world_breed_share(world, world->breeds->len) > 0);
    if (count == 0) {
        hs_answer_say(self->answer,
                      "No breed spawns %s, so every wild horse there is Feral Mixed%s.", place,
                      hs_only_loners(world) ? ", and alone" : "");
    } else {
        hs_answer_say(self->answer, "A player meets %zu breed%s %s. Of its wild horses, %s are %s.",
                      count, hs_plural(count), place,
                      hs_percent_text(hs_world_breed_share(world, hs_ranked(breeds, 0))).text,
                      world->spawns[hs_ranked(breeds, 0)].pool->name);
    }
    g_autofree char *doubt = hs_biome_doubt(self, true);
    hs_json_bool(self->answer->data, "cannot_tell", doubt != NULL);
    if (doubt != NULL) {
        hs_answer_say(self->answer, "Cannot tell for sure: %s.", doubt);
    }
    hs_describe_world(self->answer, world);
}

/* A sentence with the first few, or a table of all. `names` are by the ranking's index. */
static void
list_shares(const hs_biome_question_t *self, const char *heading, const GArray *ranking,
            char *const *names)
{
    hs_answer_heading(self->answer, "%ss", heading);
    if (self->all) {
        hs_answer_table(self->answer, HS_NAMES(heading, "Horses"));
    }
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t place = 0; place < ranking->len; place++) {
        hs_ranked_t row = g_array_index(ranking, hs_ranked_t, place);
        hs_phrase_t share = hs_percent_text(row.weight);
        g_ptr_array_add(texts, g_strdup_printf("%s %s", names[row.index], share.text));
        if (self->all) {
            hs_answer_row(self->answer, HS_NAMES(names[row.index], share.text));
        }
    }
    if (!self->all) {
        g_autofree char *text = hs_few_text(texts, MOST_NAMED);
        hs_answer_say(self->answer, "Of all its horses: %s.", text);
    }
}

static void
list_breeds(const hs_biome_question_t *self, const GArray *ranking)
{
    hs_record_breeds(self->answer->data, self->world, ranking);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < self->world->num_spawns; i++) {
        const hs_pool_t *breed = self->world->spawns[i].pool;
        g_ptr_array_add(names,
                        g_strconcat(breed->name, breed->spawn_time != HS_ANY_TIME ? " (by " : NULL,
                                    hs_spawn_time_names[breed->spawn_time], ")", NULL));
    }
    list_shares(self, "Breed", ranking, (char **) names->pdata);
}

static void
list_colours(const hs_biome_question_t *self, const GArray *colours)
{
    g_autoptr(GArray) ranking = hs_ranking_new();
    g_autofree char **names = g_new(char *, colours->len);
    for (size_t i = 0; i < colours->len; i++) {
        const hs_sight_t *sight = &g_array_index(colours, hs_sight_t, i);
        names[i] = sight->feature->name;
        hs_ranking_add(ranking, i, sight->sighting.horse);
    }
    list_shares(self, "Colour", ranking, names);
}

static void
list_finds(const hs_biome_question_t *self, const GArray *finds)
{
    size_t shown = hs_biome_rows(self, finds->len, HS_MOST_FINDS);
    hs_node_t *ids = hs_json_list(self->answer->data, "rare_finds");
    hs_answer_heading(self->answer, "Rare finds");
    if (finds->len == 0) {
        hs_answer_say(self->answer, "No marking is rare here.");
        return;
    }
    hs_answer_table(self->answer,
                    HS_NAMES("Find", "Horses", "Packs for an even chance", "Largest source"));
    for (size_t i = 0; i < finds->len; i++) {
        const hs_sight_t *find = &g_array_index(finds, hs_sight_t, i);
        hs_json_text(ids, NULL, find->feature->id);
        if (i < shown) {
            hs_answer_row(self->answer,
                          HS_NAMES(find->feature->name, hs_share_text(find->sighting.horse).text,
                                   hs_tries_text(hs_tries_needed(find->sighting.pack, 0.5)).text,
                                   hs_source_name(find->source)));
        }
    }
    hs_biome_say_rest(self, finds->len - shown, "rare finds");
}

hs_visit_t
hs_describe_visit(const hs_biome_question_t *self)
{
    const hs_world_t *world = self->world;
    hs_json_text(self->answer->data, "biome", world->biome);
    g_autoptr(GArray) breeds = hs_rank_breeds(world);
    if (breeds->len == 0) {
        g_autofree char *place = hs_world_place_text(world);
        hs_answer_say(self->answer,
                      "No wild horse spawns %s: no breed can, and nor can Feral Mixed.", place);
        hs_json_bool(self->answer->data, "cannot_tell", false);
        hs_json_map(self->answer->data, "breeds");
        return (hs_visit_t){ 0 };
    }
    g_autoptr(hs_pack_odds_t) odds = hs_pack_odds_new(self->catalogue, world);
    g_autoptr(GPtrArray) tangled = g_ptr_array_new();
    hs_visit_t visit = { .colours = look_at(self, odds, true, tangled) };
    g_autoptr(GArray) markings = look_at(self, odds, false, tangled);
    visit.finds = choose_finds(world, markings);
    say_lead(self, breeds);
    if (tangled->len > 0) {
        g_autofree char *names = hs_few_text(tangled, HS_MOST_FINDS);
        hs_answer_say(self->answer, "Left out, as too many genes are tied to them: %s.", names);
    }
    list_breeds(self, breeds);
    list_colours(self, visit.colours);
    list_finds(self, visit.finds);
    return visit;
}

void
hs_describe_unmapped(const hs_biome_question_t *self)
{
    const hs_world_t *world = self->world;
    hs_json_text(self->answer->data, "biome", world->biome);
    hs_json_bool(self->answer->data, "cannot_tell", true);
    hs_answer_say(self->answer,
                  "Cannot tell what spawns in %s: " HS_UNMAPPED_BIOME
                  ". Ask about the biome that is most like it.",
                  world->biome);
    hs_node_t *ids = hs_json_list(self->answer->data, "named_by");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < world->breeds->len; i++) {
        if (world->spawns[i].chance > 0) {
            g_ptr_array_add(names, world->spawns[i].pool->name);
            hs_json_text(ids, NULL, world->spawns[i].pool->id);
        }
    }
    if (names->len > 0) {
        g_autofree char *text = hs_few_text(names, hs_biome_rows(self, names->len, MOST_NAMED));
        hs_answer_say(self->answer, "These breeds name it, and so spawn there: %s.", text);
    }
}
