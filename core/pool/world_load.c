#include "core/pool/world_load.h"

#include "core/game/breeds.h"
#include "core/pool/pool_load.h"
#include "core/text/words.h"

enum { MOST_CHANGES = 5 };

static GPtrArray *
load_breeds(hs_catalogue_t *catalogue, const char *name, hs_sources_t *sources, GPtrArray *findings,
            GError **error)
{
    if (hs_pool_is_world(name) && catalogue->game != NULL) {
        return hs_game_breeds(catalogue, findings);
    }
    if (hs_pool_is_world(name)) {
        (void) hs_fail(error,
                       "the real wild is made of the game's breeds. Give --game PATH, with the "
                       "mod's jar or the game's folder, or set HERDSIM_GAME. Without the game, use "
                       "a folder of breeds: 'herdsim odds FOLDER SELECTOR --biome plains', or "
                       "'herdsim biome --breeds FOLDER'.");
        return NULL;
    }
    if (hs_pool_is_built_in(name) ||
        (hs_pool_is_game_breed(sources, name, name) && !hs_sources_is_folder(sources, name))) {
        (void) hs_fail(error,
                       "--biome, --time and --feral pick among breeds. Give 'world', or a folder "
                       "of them, in place of '%s'.",
                       name);
        return NULL;
    }
    return (hs_sources_is_folder(sources, name)
                ? hs_breed_folder_load_as_game
                : hs_breed_file_load)(catalogue, name, sources, findings, error);
}

/* A breed that is missing from the place may be missing because of the finding. */
static bool
concerns_place(const hs_world_t *world, const hs_finding_t *finding)
{
    if (finding->where == NULL ||
        g_strv_contains(HS_NAMES("unknown-biome", "skipped-breed", "repeated-id"), finding->code)) {
        return true;
    }
    bool elsewhere = false;
    for (size_t i = 0; i < world->breeds->len; i++) {
        if (g_str_has_prefix(finding->where, world->spawns[i].pool->file->path)) {
            if (world->spawns[i].chance > 0) {
                return true;
            }
            elsewhere = true;
        }
    }
    return !elsewhere;
}

hs_world_t *
hs_world_load(hs_catalogue_t *catalogue, const char *name, const hs_place_t *place,
              hs_sources_t *sources, GPtrArray *findings, GError **error)
{
    guint earlier = findings != NULL ? findings->len : 0;
    g_autoptr(GPtrArray) breeds = load_breeds(catalogue, name, sources, findings, error);
    if (breeds == NULL) {
        return NULL;
    }
    hs_game_t *game = catalogue->game;
    g_autoptr(hs_world_t) world =
        hs_world_new(catalogue, breeds, game != NULL ? &game->wild : &HS_DEFAULT_WILD_SETTINGS);
    world->of_folder = !hs_pool_is_world(name);
    bool placed = hs_world_go(world, place, error);
    for (guint i = findings != NULL ? findings->len : 0; i-- > earlier;) {
        if (!concerns_place(world, findings->pdata[i])) {
            g_ptr_array_remove_index(findings, i);
        }
    }
    if (game != NULL) {
        for (size_t i = 0; i < breeds->len; i++) {
            hs_game_concern(game, world->spawns[i].chance > 0 ? breeds->pdata[i] : NULL);
        }
        hs_game_note_unread(game, findings);
    }
    if (game != NULL && game->changes->len > 0) {
        g_autofree char *changes = hs_few_text(game->changes, MOST_CHANGES);
        hs_findings_add(findings, HS_NOTE, "spawn-settings", game->spawning->path,
                        "these settings change the wild: %s.", changes);
    }
    return placed ? g_steal_pointer(&world) : NULL;
}

hs_pool_t *
hs_world_pool_load(hs_catalogue_t *catalogue, const char *name, const hs_place_t *place,
                   hs_sources_t *sources, GPtrArray *findings, GError **error)
{
    g_autoptr(hs_world_t) world = hs_world_load(catalogue, name, place, sources, findings, error);
    if (world == NULL || !hs_world_check(world, error)) {
        return NULL;
    }
    g_autofree char *where = hs_world_place_text(world);
    g_autofree char *assumptions = hs_world_assumptions(world);
    hs_findings_add(findings, HS_NOTE, "world", NULL,
                    "each horse is taken to be from a different wild pack %s; the horses of one "
                    "pack are more alike than that. %s",
                    where, assumptions);
    return hs_world_pool(world);
}
