#include "core/game/install.h"

#include "core/catalogue/gene.h"
#include "core/game/jar_files.h"
#include "core/text/node.h"
#include "core/text/words.h"

static const char SERVER_SETTINGS[] = "server.toml";

/* The folder of the player's files, by whether the mod has been renamed. Both are read. */
static const char *const OWN_FOLDERS[2][3] = { { "phc", HS_PLANNED_MOD_ID },
                                               { HS_PLANNED_MOD_ID, "phc" } };

static bool
holds(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static char *
parent_of(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return g_path_get_dirname(whole);
}

static bool
is_named(const char *path, const char *name)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *last = g_path_get_basename(whole);
    return g_str_equal(last, name);
}

/* The folder that holds `mods`, or NULL. */
static char *
find_game_folder(const char *folder, bool *is_world)
{
    for (const char *const *inner = HS_NAMES("", ".minecraft", "minecraft"); *inner; inner++) {
        g_autofree char *game = g_build_filename(folder, *inner, NULL);
        if (holds(game, "mods")) {
            return g_steal_pointer(&game);
        }
    }
    g_autofree char *parent = parent_of(folder);
    if (is_named(folder, "mods")) {
        return g_steal_pointer(&parent);
    }
    bool is_save = is_named(parent, "saves");
    g_autofree char *game = is_save ? parent_of(parent) : g_strdup(parent);
    *is_world = holds(game, "mods") && (is_save || holds(folder, "level.dat"));
    return *is_world ? g_steal_pointer(&game) : NULL;
}

/* NULL unless the game is a server. */
static char *
find_server_world(hs_game_files_t *files, const char *game)
{
    g_autofree char *path = g_build_filename(game, "server.properties", NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return NULL;
    }
    hs_game_files_add(files, HS_SEARCHED, path);
    g_autofree char *text = hs_read_text(path, HS_MAX_FILE_BYTES, NULL);
    g_auto(GStrv) parts =
        g_regex_split_simple("^level-name *= *([^\r\n]+)", text ? text : "", G_REGEX_MULTILINE, 0);
    return g_build_filename(game, g_strv_length(parts) > 1 ? parts[1] : "world", NULL);
}

/* NULL if `base` is, or has no such file. */
static char *
find_settings(const char *base, const char *const *own, const char *name)
{
    for (; base != NULL && *own != NULL; own++) {
        g_autofree char *path = g_build_filename(base, *own, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            return g_steal_pointer(&path);
        }
    }
    return NULL;
}

char *
hs_world_settings_path(const char *world)
{
    return find_settings(world, OWN_FOLDERS[true], SERVER_SETTINGS);
}

static void
add_file(hs_game_files_t *files, hs_game_role_t role, const char *path)
{
    if (path != NULL) {
        hs_game_file_t *file = hs_game_files_add(files, role, path);
        file->text = hs_read_whole_text(path, HS_MAX_FILE_BYTES, &file->fault);
    }
}

static bool
add_own_files(hs_game_files_t *files, const char *game, const char *const *own, const char *kind,
              hs_game_role_t role, GError **error)
{
    /* A file that was copied to the folder's new name counts once. */
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *own != NULL; own++) {
        g_autofree char *folder = g_build_filename(game, *own, kind, NULL);
        if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
            continue;
        }
        g_auto(GStrv) paths = hs_sources_list(NULL, folder, ".json", error);
        if (paths == NULL) {
            return false;
        }
        if (files->list->len + g_strv_length(paths) > HS_MAX_GAME_FILES) {
            return hs_fail(error, "%s: a game may have at most %s breed and gene files.", folder,
                           hs_count_text(HS_MAX_GAME_FILES).text);
        }
        for (char **path = paths; *path != NULL; path++) {
            if (g_file_test(*path, G_FILE_TEST_IS_REGULAR) &&
                !(role == HS_OWN_BREED && is_named(*path, "index.json")) &&
                g_hash_table_add(seen, g_path_get_basename(*path))) {
                add_file(files, role, *path);
            }
        }
    }
    return true;
}

static void
note_saves_with_settings(const char *game, const char *const *own, GPtrArray *findings)
{
    g_autofree char *folder = g_build_filename(game, "saves", NULL);
    g_auto(GStrv) saves = hs_sources_list(NULL, folder, "", NULL);
    for (char **save = saves; save != NULL && *save != NULL; save++) {
        g_autofree char *path = find_settings(*save, own, SERVER_SETTINGS);
        if (path != NULL) {
            hs_findings_add(findings, HS_NOTE, "world-settings", *save,
                            "this world has a %s of its own. To use it, give this folder as the "
                            "game.",
                            SERVER_SETTINGS);
            return;
        }
    }
}

static bool
read_folder(hs_game_files_t *files, const char *folder, GPtrArray *findings, GError **error)
{
    bool is_world = false, renamed = false;
    g_autofree char *game = find_game_folder(folder, &is_world);
    g_autofree char *mods = game != NULL ? g_build_filename(game, "mods", NULL) : g_strdup(folder);
    g_auto(GStrv) jars = hs_sources_list(NULL, mods, ".jar", error);
    if (jars == NULL ||
        !hs_game_read_jars(files, (const char *const *) jars, mods, &renamed, error)) {
        return false;
    }
    if (game == NULL) {
        return true;
    }
    const char *const *own = OWN_FOLDERS[renamed];
    g_autofree char *world = is_world ? g_strdup(folder) : find_server_world(files, game);
    g_autofree char *spawning = find_settings(game, own, "breed-spawning.toml");
    g_autofree char *of_game = find_settings(game, own, SERVER_SETTINGS);
    g_autofree char *of_world = find_settings(world, own, SERVER_SETTINGS);
    add_file(files, HS_SPAWN_SETTINGS, spawning);
    add_file(files, HS_SERVER_SETTINGS, of_world != NULL ? of_world : of_game);
    if (world == NULL) {
        note_saves_with_settings(game, own, findings);
    }
    return add_own_files(files, game, own, "genes", HS_OWN_GENE, error) &&
           add_own_files(files, game, own, "breeds", HS_OWN_BREED, error);
}

static bool
read_jar(hs_game_files_t *files, const char *path, GPtrArray *findings, GError **error)
{
    bool renamed = false;
    if (!hs_game_read_jars(files, HS_NAMES(path), path, &renamed, error)) {
        return false;
    }
    g_autofree char *mods = parent_of(path);
    g_autofree char *game = parent_of(mods);
    if (is_named(mods, "mods") && holds(game, OWN_FOLDERS[renamed][0])) {
        hs_findings_add(findings, HS_NOTE, "jar-only", NULL,
                        "only the jar is read. For your own breeds, genes and settings too, give "
                        "%s as the game.",
                        game);
    }
    return true;
}

hs_game_files_t *
hs_game_files_read(const char *path, GPtrArray *findings, GError **error)
{
    g_autoptr(hs_game_files_t) files = hs_game_files_new();
    bool read = g_file_test(path, G_FILE_TEST_IS_DIR) ? read_folder(files, path, findings, error)
                : g_file_test(path, G_FILE_TEST_IS_REGULAR)
                    ? read_jar(files, path, findings, error)
                    : hs_fail(error,
                              "%s: there is no such game. Give the mod's jar, or a game or server "
                              "folder.",
                              path);
    return read ? g_steal_pointer(&files) : NULL;
}
