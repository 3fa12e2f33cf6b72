#include "analysis/api/picture.h"
#include "analysis/publish/leaflet.h"
#include "core/game/breeds.h"
#include "core/pool/breed_file.h"
#include "core/pool/pool_load.h"
#include "core/text/strings.h"

static void
write_markdown(hs_call_t *call, const hs_leaflet_t *leaflet, const char *path)
{
    g_autofree char *stem = g_strndup(path, (size_t) (strrchr(path, '.') - path));
    g_autofree char *folder = g_strconcat(stem, "_pictures", G_DIR_SEPARATOR_S, NULL);
    g_autofree char *name = g_path_get_basename(folder);
    if (hs_call_write_portraits(call, folder, leaflet->portraits) &&
        hs_call_write_file(call, path, hs_leaflet_markdown(leaflet, name))) {
        hs_answer_say(call->answer, "Wrote %s, and its pictures in %s, which must stay beside it.",
                      path, folder);
    }
}

/* What the designer should know before posting it, and players need not. */
static void
advise(hs_call_t *call)
{
    g_autofree char *description = hs_breed_label(call->pool, "description");
    call->check_failed = call->pool->rejection != NULL;
    if (call->check_failed) {
        hs_answer_say(call->answer, "Do not post it yet, as the game will not load this breed: %s.",
                      call->pool->rejection);
    }
    if (description == NULL) {
        hs_answer_say(
            call->answer,
            "The breed has no description. 'herdsim design' adds one, with --description.");
    }
    if (call->catalogue->game == NULL && call->pool->allows_wild && *call->pool->biomes != NULL) {
        hs_answer_say(call->answer,
                      "With --game, the page also gives the breed's share of each biome's horses.");
    }
}

/* Not the pool `plain`: a breed keeps the wild performance genes, which add to its stats. */
static hs_pool_t *
ordinary_breed(hs_catalogue_t *catalogue)
{
    g_autoptr(hs_node_t) file = hs_node_new(HS_NODE_MAP);
    hs_json_text(file, "id", "ordinary");
    hs_json_text(file, "name", "Ordinary");
    return hs_breed_read(catalogue, file, NULL, NULL);
}

static void
publish(hs_call_t *call, const char *breed, const char *output)
{
    if (!hs_call_load(call, NULL) ||
        !(call->pool =
              hs_pool_load(call->catalogue, breed, call->sources, call->findings, call->error))) {
        return;
    }
    if (call->pool->file == NULL) {
        (void) hs_fail(call->error,
                       "%s is not one breed. Give a breed's file, or its id in a --game.", breed);
        return;
    }
    g_autofree char *id = g_strcanon(g_strdup(call->pool->id), G_CSET_a_2_z G_CSET_DIGITS "-", '_');
    g_autofree char *path = output != NULL ? g_strdup(output) : g_strconcat(id, ".html", NULL);
    bool markdown = hs_ends_in(path, ".md") || hs_ends_in(path, ".markdown");
    if (!markdown && !hs_ends_in(path, ".html") && !hs_ends_in(path, ".htm")) {
        (void) hs_fail(call->error, "%s: end the name in .html, or in .md for Markdown.", path);
        return;
    }
    if (!hs_call_can_write(call, path)) {
        return;
    }
    hs_catalogue_t *catalogue = call->catalogue;
    g_autoptr(GPtrArray) rivals = catalogue->game != NULL ? hs_game_breeds(catalogue, NULL) : NULL;
    g_autoptr(hs_pool_t) ordinary = ordinary_breed(catalogue);
    g_autoptr(hs_profile_t) profile = hs_profile_new(catalogue, call->pool, rivals);
    g_autoptr(hs_leaflet_t) leaflet =
        hs_leaflet_new(profile, ordinary, hs_context_seed(call->context, 1));
    if (markdown) {
        write_markdown(call, leaflet, path);
    } else if (hs_call_write_file(call, path, hs_leaflet_html(leaflet))) {
        hs_answer_say(call->answer, "Wrote %s, with its pictures inside.", path);
    }
    advise(call);
}

hs_status_t
hs_publish(hs_context_t *context, const char *breed, const char *output, hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    publish(&call, breed, output);
    return hs_call_end(&call, answer);
}
