#include "analysis/compare/kind.h"

#include "core/system/files.h"
#include "core/text/node.h"
#include "core/text/sources.h"
#include "core/text/strings.h"

static const char *const NAMES[] = { "a breed", "a results file", "a game", "a folder of breeds" };

static bool
starts_with(const char *path, const char *signature)
{
    char start[4] = { 0 };
    g_auto(hs_fd_t) file = hs_path_size(path) > 0 ? hs_fd_open(path, HS_FD_READ) : -1;
    return file >= 0 && hs_fd_read(file, start, sizeof start, 0) &&
           memcmp(start, signature, sizeof start) == 0;
}

/* A game's folder may hold JSON files too. */
static bool
holds_only_breeds(const char *folder)
{
    g_auto(GStrv) paths = hs_sources_list(NULL, folder, "", NULL);
    bool has_json = false, of_game = false;
    for (char **path = paths; path != NULL && *path != NULL; path++) {
        has_json |= hs_ends_in(*path, ".json");
    }
    for (const char *const *name = HS_NAMES("mods", ".minecraft", "minecraft", "level.dat");
         *name != NULL; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        of_game |= g_file_test(path, G_FILE_TEST_EXISTS);
    }
    g_auto(GStrv) jars = hs_sources_list(NULL, folder, ".jar", NULL);
    return has_json && !of_game && (jars == NULL || *jars == NULL);
}

static hs_compared_kind_t
kind_of(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return holds_only_breeds(path) ? HS_OF_FOLDERS : HS_OF_GAMES;
    }
    return starts_with(path, "\x89HDF") || hs_ends_in(path, ".h5")   ? HS_OF_RUNS
           : starts_with(path, "PK\3\4") || hs_ends_in(path, ".jar") ? HS_OF_GAMES
                                                                     : HS_OF_BREEDS;
}

bool
hs_compared_kind(const char *const paths[2], hs_compared_kind_t *kind, GError **error)
{
    hs_compared_kind_t kinds[2];
    const char *names[2];
    for (int side = 0; side < 2; side++) {
        kinds[side] = kind_of(paths[side]);
        g_autofree char *file = g_strndup(paths[side], strcspn(paths[side], "#"));
        names[side] =
            g_file_test(paths[side], G_FILE_TEST_EXISTS) || g_file_test(file, G_FILE_TEST_EXISTS)
                ? NAMES[kinds[side]]
                : "no file or folder";
        if (kinds[side] == HS_OF_BREEDS &&
            (hs_ends_in(paths[side], ".yaml") || hs_ends_in(paths[side], ".yml"))) {
            return hs_fail(error,
                           "%s is a scenario. Breed it with 'herdsim run', and compare the "
                           "results files (.h5).",
                           paths[side]);
        }
    }
    *kind = kinds[0];
    return kinds[0] == kinds[1] ||
           hs_fail(error,
                   "%s is %s, but %s is %s. Give two breeds, two results files, two games or "
                   "two folders of breeds.",
                   paths[0], names[0], paths[1], names[1]);
}
