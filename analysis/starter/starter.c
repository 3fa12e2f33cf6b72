#include "analysis/starter/starter.h"

#include <errno.h>
#include <stdlib.h>

#include "analysis/starter/questions.h"
#include "core/embedded.h"
#include "core/pool/pool_load.h"
#include "core/pool/world_load.h"

extern const hs_embedded_t hs_starter_files[];

/* Of the path that a default scenario is given. No such file exists. */
static const char DEFAULTS_SUFFIX[] = ".defaults";

/* Through any links, since that is how ".." is followed. */
static char **
real_folders(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real = realpath(folder, NULL);
    if (real == NULL) {
        return hs_fail_null(error, "%s: cannot use its folder: %s.", path, g_strerror(errno));
    }
    return g_strsplit(real + 1, "/", 0);
}

/* `target` as the scenario at `path` must write it, in quotes. */
static char *
quote_path(const char *target, const char *path, GError **error)
{
    g_autofree char *whole =
        g_str_has_suffix(target, "/") ? g_strconcat(target, ".", NULL) : g_strdup(target);
    g_auto(GStrv) to = real_folders(whole, error);
    g_auto(GStrv) from = to != NULL ? real_folders(path, error) : NULL;
    if (from == NULL) {
        return NULL;
    }
    size_t shared = 0;
    while (from[shared] != NULL && g_strcmp0(from[shared], to[shared]) == 0) {
        shared++;
    }
    /* Files with only the root in common will not be moved together. */
    bool absolute = shared == 0 && from[0] != NULL;
    g_autoptr(GString) written = g_string_new(absolute ? "/" : "");
    for (size_t i = shared; !absolute && from[i] != NULL; i++) {
        g_string_append(written, "../");
    }
    for (size_t i = shared; to[i] != NULL; i++) {
        g_string_append_printf(written, "%s/", to[i]);
    }
    g_autofree char *name = g_path_get_basename(whole);
    g_string_append(written, written->len == 0 && hs_pool_is_built_in(name) ? "./" : "");
    g_string_append(written, name);
    if (!g_utf8_validate(written->str, -1, NULL) || strchr(written->str, '\\') != NULL) {
        g_autofree char *shown = g_filename_display_name(written->str);
        return hs_fail_null(
            error,
            "%s: a scenario cannot name a path that has a backslash or is not UTF-8. Rename it.",
            shown);
    }
    return hs_yaml_quote(written->str);
}

static char *
game_fields(const hs_sources_t *sources, const char *const *gene_paths, const char *path,
            GError **error)
{
    g_autoptr(GString) field = g_string_new("");
    if (hs_sources_have_game(sources)) {
        g_autofree char *quoted = quote_path(sources->game, path, error);
        if (quoted == NULL) {
            return NULL;
        }
        g_string_append_printf(field, "game: %s\n", quoted);
    }
    for (size_t i = 0; gene_paths != NULL && gene_paths[i] != NULL; i++) {
        g_autofree char *quoted = quote_path(gene_paths[i], path, error);
        if (quoted == NULL) {
            return NULL;
        }
        g_string_append_printf(field, "%s  - %s\n", i == 0 ? "gene_files:\n" : "", quoted);
    }
    return g_strdup(field->str);
}

/* `slots` has each name and then its text. In one pass, so no text is taken for a slot. */
static char *
fill_template(const char *const *slots)
{
    g_auto(GStrv) pieces = g_regex_split_simple("{{(\\w+)}}", hs_starter_files->text, 0, 0);
    GString *text = g_string_new("");
    for (size_t i = 0; pieces[i] != NULL; i++) {
        const char *piece = pieces[i];
        for (size_t slot = 0; i % 2 == 1 && slots[slot] != NULL; slot += 2) {
            piece = strcmp(pieces[i], slots[slot]) == 0 ? slots[slot + 1] : piece;
        }
        g_string_append(text, piece);
    }
    return g_string_free(text, false);
}

static char *
place_fields(const hs_world_t *world)
{
    GString *text = g_string_new("");
    if (world != NULL && world->biome != NULL) {
        g_autofree char *biome = hs_yaml_quote(world->biome);
        g_string_append_printf(text, "\n  biome: %s", biome);
    }
    if (world != NULL && world->place.time != HS_ANY_TIME) {
        g_string_append_printf(text, "\n  time: %s", hs_spawn_time_names[world->place.time]);
    }
    if (world != NULL && world->place.feral_given) {
        char share[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(
            text, "\n  feral: %s%%",
            g_ascii_formatd(share, sizeof share, "%.12g", 100 * world->place.feral));
    }
    return g_string_free(text, false);
}

/* `pool_field` and `gene_field` are written as they stand. `world` is NULL but for packs. */
static char *
compose(const hs_catalogue_t *catalogue, const hs_pool_t *pool, const hs_world_t *world,
        const char *pool_field, const char *gene_field)
{
    g_autoptr(GString) traits = g_string_new("");
    g_autoptr(GString) checks = g_string_new("");
    /* The suggested checks are for founders that are drawn one by one. */
    if (world == NULL) {
        hs_suggest_questions(catalogue, pool, traits, checks);
    }
    g_autofree char *place = place_fields(world);
    /* The wild has thousands of pairs to store for each herd. */
    const char *recorded = pool->wild || world != NULL ? "20" : "100";
    g_autofree char *title = g_strconcat(pool->name, " in a closed herd", NULL);
    g_autofree char *name = hs_yaml_quote(title);
    g_autofree char *size = g_strdup_printf("%d", HS_STARTER_SIZE);
    g_autofree char *generations = g_strdup_printf("%d", HS_STARTER_GENERATIONS);
    g_autofree char *replicates = g_strdup_printf("%d", HS_STARTER_REPLICATES);
    return fill_template(HS_NAMES("name", name, "size", size, "generations", generations,
                                  "replicates", replicates, "pool", pool_field, "place", place,
                                  "recorded", recorded, "gene_files", gene_field, "traits",
                                  traits->str, "checks", checks->str));
}

static char *
text_for(const char *name, const hs_place_t *place, const char *path, const char *const *gene_paths,
         bool names_genes, hs_sources_t *sources, GPtrArray *findings, GError **error)
{
    g_autoptr(hs_catalogue_t) catalogue = hs_catalogue_load(gene_paths, sources, findings, error);
    g_autoptr(hs_world_t) world = NULL;
    g_autoptr(hs_pool_t) pool = NULL;
    if (catalogue != NULL && (hs_pool_is_world(name) || hs_place_is_given(place))) {
        world = hs_world_load(catalogue, name, place, sources, findings, error);
        pool = world != NULL && hs_world_check(world, error) ? hs_world_pool(world) : NULL;
    } else if (catalogue != NULL) {
        pool = hs_pool_load(catalogue, name, sources, findings, error);
    }
    if (pool == NULL) {
        return NULL;
    }
    g_autofree char *pool_field = hs_pool_is_built_in(name) || hs_pool_is_world(name)
                                      ? g_strdup(pool->id)
                                  : world == NULL && hs_pool_is_game_breed(sources, name, name)
                                      ? hs_yaml_quote(pool->id)
                                      : quote_path(name, path, error);
    g_autofree char *gene_field = pool_field == NULL ? NULL
                                  : names_genes      ? game_fields(sources, gene_paths, path, error)
                                                     : g_strdup("");
    return gene_field != NULL ? compose(catalogue, pool, world, pool_field, gene_field) : NULL;
}

static bool
is_json_breed(const char *text, const char *path)
{
    g_autoptr(hs_node_t) root = hs_node_parse(text, path, HS_GAME_JSON, NULL);
    if (root == NULL) {
        /* A breed with a stray comma or a comment should hear so from the breed's reader. */
        return strstr(text, "\"id\"") != NULL && strstr(text, "generations:") == NULL &&
               strstr(text, "\"generations\"") == NULL;
    }
    bool breed = root->kind == HS_NODE_LIST;
    for (const char *const *key = HS_NAMES("id", "genes", "strains", "commonness", "biomes");
         *key != NULL; key++) {
        breed |= hs_node_get(root, *key) != NULL;
    }
    return breed && hs_node_get(root, "generations") == NULL;
}

char *
hs_starter_text(const char *name, const hs_place_t *place, const char *path,
                const char *const *gene_paths, hs_sources_t *sources, GPtrArray *findings,
                GError **error)
{
    const char *text = hs_pool_is_built_in(name) ? NULL : hs_sources_read(sources, name, NULL);
    g_autoptr(hs_node_t) root = text != NULL ? hs_node_parse(text, name, HS_YAML, NULL) : NULL;
    if (hs_node_get(root, "generations") != NULL) {
        (void) hs_fail(error,
                       "%s is a scenario already. Give 'new' a breed file, or give this to 'run'.",
                       name);
        return NULL;
    }
    return text_for(name, place, path, gene_paths, true, sources, findings, error);
}

bool
hs_starter_is_default(const hs_study_t *study)
{
    return g_str_has_suffix(study->path, DEFAULTS_SUFFIX);
}

char **
hs_starter_arguments(const hs_study_t *study, hs_sources_t *sources)
{
    g_autoptr(hs_node_t) root =
        hs_starter_is_default(study) ? hs_node_load(sources, study->path, HS_YAML, NULL) : NULL;
    const hs_node_t *herd = hs_node_get(root, "herd"), *pool = hs_node_get(herd, "pool");
    if (pool == NULL || pool->text == NULL) {
        return g_strdupv((char **) HS_NAMES(study->path));
    }
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_autofree char *beside = hs_path_beside(study->path, pool->text);
    g_autofree char *folder = g_path_get_dirname(study->path);
    g_strv_builder_add(arguments, g_str_equal(folder, ".") ? pool->text : beside);
    for (const char *const *option = HS_NAMES("--biome", "--time", "--feral"); *option != NULL;
         option++) {
        const hs_node_t *value = hs_node_get(herd, *option + strlen("--"));
        if (value != NULL) {
            g_strv_builder_add_many(arguments, *option, value->text, NULL);
        }
    }
    return g_strv_builder_end(arguments);
}

char *
hs_starter_stem(const char *name)
{
    const char *in_bundle = g_strrstr(name, ".json#");
    char *stem = g_path_get_basename(in_bundle != NULL ? strchr(in_bundle, '#') + 1 : name);
    char *dot = strrchr(stem, '.');
    if (in_bundle == NULL && dot != NULL && dot != stem) {
        *dot = '\0';
    }
    return stem;
}

hs_study_t *
hs_load_scenario_or_pool(const char *path, const hs_place_t *place, const char *const *gene_paths,
                         hs_sources_t *sources, GPtrArray *findings, GError **error)
{
    const char *text = hs_sources_read(sources, path, NULL);
    if (text != NULL
            ? !is_json_breed(text, path)
            : !hs_pool_is_built_in(path) && !hs_pool_is_world(path) && !hs_place_is_given(place) &&
                  strstr(path, ".json#") == NULL && !hs_pool_is_game_breed(sources, path, path)) {
        if (hs_place_is_given(place)) {
            (void) hs_fail(
                error,
                "%s is a scenario, and says itself where its founders are caught. In place of "
                "--biome, --time and --feral, write 'biome', 'time' or 'feral' beside its 'pool'.",
                path);
            return NULL;
        }
        return hs_study_load(path, gene_paths, sources, findings, error);
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *stem = hs_starter_stem(path);
    g_autofree char *beside = g_strdup_printf("%s/%s%s", folder, stem, DEFAULTS_SUFFIX);
    /* Loading the scenario makes the same findings again, but for those of finding the game. */
    g_autofree char *starter = text_for(path, place, beside, gene_paths, false, sources,
                                        hs_sources_have_game(sources) ? findings : NULL, error);
    if (starter == NULL) {
        return NULL;
    }
    hs_sources_add(sources, beside, starter);
    return hs_study_load(beside, gene_paths, sources, findings, error);
}
