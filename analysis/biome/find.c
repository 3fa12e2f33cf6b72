#include "analysis/biome/find.h"

#include "analysis/odds/wording.h"
#include "core/ranking.h"

#include <math.h>

enum { MOST_ROWS = 10, MOST_NAMED = 2 };
/* How many times better one hour must be than the other to be named. */
static const double WORTH_WAITING = 1.5;

typedef struct {
    hs_place_t place;
    hs_sighting_t sighting;
    bool only_loners;
    double rank;
} spot_t;

static bool
is_alike(const spot_t *one, const spot_t *other)
{
    hs_sighting_t a = one->sighting, b = other->sighting;
    return one->only_loners == other->only_loners && fabs(a.pack - b.pack) <= 1e-9 * a.pack &&
           fabs(a.horse - b.horse) <= 1e-9 * a.horse;
}

static spot_t
visit(hs_world_t *world, const hs_pack_odds_t *odds, hs_place_t place, hs_spawn_time_t time)
{
    place.time = time;
    hs_world_go(world, &place, NULL);
    spot_t spot = { place, hs_pack_odds_total(odds), .only_loners = hs_only_loners(world) };
    /* Loners spawn a tenth as often as packs, so a biome with nothing else is a last resort. */
    spot.rank = spot.only_loners ? -1 / spot.sighting.pack : spot.sighting.pack;
    return spot;
}

/* Those with a match, the best first. A biome whose day and night differ much comes twice. */
static GArray *
rank_spots(hs_world_t *world, const hs_pack_odds_t *odds, hs_place_t place)
{
    GArray *spots = g_array_new(false, false, sizeof(spot_t));
    g_autoptr(GPtrArray) biomes = hs_biomes_to_list(world);
    if (place.biome != NULL) {
        g_ptr_array_set_size(biomes, 0);
        g_ptr_array_add(biomes, (void *) hs_biome_find(place.biome));
    }
    for (size_t b = 0; b < biomes->len; b++) {
        place.biome = ((const hs_biome_t *) biomes->pdata[b])->id;
        spot_t found[2] = { visit(world, odds, place, HS_DAY),
                            visit(world, odds, place, HS_NIGHT) };
        double day = found[0].sighting.horse, night = found[1].sighting.horse;
        bool apart =
            place.time == HS_ANY_TIME && fmax(day, night) > WORTH_WAITING * fmin(day, night);
        if (!apart) {
            found[0] = visit(world, odds, place, place.time);
        }
        for (int i = 0; i <= apart; i++) {
            if (found[i].sighting.pack > 0) {
                g_array_append_val(spots, found[i]);
            }
        }
    }
    hs_sort_largest_first(spots, spot_t, rank);
    return spots;
}

static char *
spot_name(const spot_t *spot)
{
    return g_strconcat(hs_biome_name(spot->place.biome),
                       spot->place.time != HS_ANY_TIME ? " by " : NULL,
                       hs_spawn_time_names[spot->place.time], NULL);
}

/* Takes `claim`, a sentence without its capital and full stop. */
static void
say_headline(const hs_biome_question_t *self, const char *doubt, char *claim)
{
    hs_json_bool(self->answer->data, "cannot_tell", doubt != NULL);
    if (doubt != NULL) {
        hs_answer_say(self->answer, "Cannot tell: %s. If that changes nothing: %s.", doubt, claim);
    } else {
        hs_answer_say(self->answer, "%c%s.", g_ascii_toupper(claim[0]), claim + 1);
    }
    g_free(claim);
}

static char *
best_text(const hs_biome_question_t *self, const GArray *spots, const hs_selector_t *selector)
{
    hs_world_t *world = self->world;
    if (spots->len == 0) {
        g_autofree char *place = hs_world_place_text(world);
        return g_strdup_printf("of the wild horses %s, none %s", place, selector->words);
    }
    const spot_t *best = &g_array_index(spots, spot_t, 0);
    hs_world_go(world, &best->place, NULL);
    g_autofree char *name = spot_name(best);
    hs_packs_needed_t search = hs_packs_needed(world, best->sighting.pack, 1);
    return g_strdup_printf(
        "look in %s: of its wild horses, %s %s, and %s %s%s give%s an even chance of one%s", name,
        hs_share_text(best->sighting.horse).text, selector->words,
        hs_tries_text(search.packs[0]).text, best->only_loners ? "loner" : "pack",
        search.packs[0] == 1 ? "" : "s", search.packs[0] == 1 ? "s" : "",
        hs_magic_caveat(self->catalogue, best->sighting));
}

/* Biomes with the same odds and source share a row. */
static void
list_spots(const hs_biome_question_t *self, const hs_pack_odds_t *odds, const GArray *spots)
{
    hs_node_t *list = hs_json_list(self->answer->data, "biomes");
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autofree const hs_pool_t **sources = g_new(const hs_pool_t *, spots->len);
    for (size_t i = 0; i < spots->len; i++) {
        const spot_t *spot = &g_array_index(spots, spot_t, i);
        hs_world_go(self->world, &spot->place, NULL);
        sources[i] = hs_pack_odds_source(odds);
        hs_node_t *entry = hs_json_map(list, NULL);
        hs_json_text(entry, "biome", spot->place.biome);
        hs_json_text(entry, "time", hs_spawn_time_names[spot->place.time]);
        hs_json_bool(entry, "only_loners", spot->only_loners);
        hs_record_sighting(entry, odds);
    }
    size_t rows = 0, i = 0;
    for (; i < spots->len && (self->all || rows < MOST_ROWS); i++) {
        const spot_t *spot = &g_array_index(spots, spot_t, i);
        g_ptr_array_add(names, spot_name(spot));
        if (!self->all && i + 1 < spots->len && is_alike(spot, spot + 1) &&
            sources[i] == sources[i + 1]) {
            continue;
        }
        if (rows++ == 0) {
            hs_answer_table(self->answer, HS_NAMES("Biome", "Horses", "Packs for an even chance",
                                                   "Largest source"));
        }
        g_autofree char *text = hs_few_text(names, MOST_NAMED);
        hs_answer_row(
            self->answer,
            HS_NAMES(text, hs_percent_text(spot->sighting.horse).text,
                     hs_tries_text(hs_tries_needed(spot->sighting.pack, 0.5)).text,
                     spot->only_loners ? "loners, which are few" : hs_source_name(sources[i])));
        g_ptr_array_set_size(names, 0);
    }
    hs_biome_say_rest(self, spots->len - i, "places");
}

bool
hs_describe_where_to_find(const hs_biome_question_t *self, const hs_selector_t *selector,
                          GError **error)
{
    hs_world_t *world = self->world;
    g_autofree char *biome = g_strdup(world->biome);
    hs_place_t place = world->place;
    place.biome = biome;
    g_autoptr(hs_pack_odds_t) odds = hs_pack_odds_new(self->catalogue, world);
    if (!hs_pack_odds_ask(odds, selector->rule, true)) {
        return hs_fail(
            error, "the biomes cannot be ranked for a selector that ties "
                   "very many genes together. Ask 'herdsim odds world' about one biome at a time.");
    }
    g_autofree char *doubt = hs_biome_doubt(self, selector->judges_whole_horse);
    g_autoptr(GArray) spots = rank_spots(world, odds, place);
    hs_world_go(world, &place, NULL);
    say_headline(self, doubt, best_text(self, spots, selector));
    list_spots(self, odds, spots);
    hs_describe_selector(self->answer, "selector", selector);
    if (biome == NULL) {
        hs_biome_say_unmapped(self);
    }
    hs_world_go(world, spots->len > 0 ? &g_array_index(spots, spot_t, 0).place : &place, NULL);
    hs_describe_world(self->answer, world);
    return true;
}
