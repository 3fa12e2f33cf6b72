/* A whole game. A line "== NAME" starts an entry of its jar, or one of its two settings files. The
 * numbers under "== damage" are pairs of a place in the jar and the byte to put there. */
#include <glib/gstdio.h>
#include <zip.h>

#include "core/game/breeds.h"
#include "tests/fuzz/fuzz.h"

static const char JAR[] = "mods/mod.jar";
#define FOLDERS HS_NAMES("mods", "phc")
#define SETTINGS HS_NAMES("phc/server.toml", "phc/breed-spawning.toml")

static void
write_file(const char *path, const char *bytes, gssize size)
{
    g_assert_true(
        g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void
damage(const char *jar, const char *text)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (g_file_get_contents(jar, &bytes, &size, NULL) && size > 0) {
        g_auto(GStrv) numbers = g_strsplit(text, " ", -1);
        for (size_t i = 0; i + 1 < g_strv_length(numbers); i += 2) {
            bytes[g_ascii_strtoull(numbers[i], NULL, 10) % size] =
                (char) g_ascii_strtoull(numbers[i + 1], NULL, 10);
        }
        write_file(jar, bytes, (gssize) size);
    }
}

static void
write_game(const char *folder, const char *text)
{
    g_autofree char *jar = g_build_filename(folder, JAR, NULL);
    zip_t *zip = zip_open(jar, ZIP_CREATE, NULL);
    g_auto(GStrv) sections = g_strsplit(text, "== ", -1);
    const char *harm = "";
    for (char **name = sections; *name != NULL; name++) {
        char *body = strchr(*name, '\n');
        if (body == NULL) {
            continue;
        }
        *body++ = '\0';
        if (g_str_equal(*name, "damage")) {
            harm = body;
        } else if (g_strv_contains(SETTINGS, *name)) {
            g_autofree char *path = g_build_filename(folder, *name, NULL);
            write_file(path, body, -1);
        } else {
            zip_source_t *source = zip_source_buffer(zip, body, strlen(body), 0);
            if (zip_file_add(zip, *name, source, 0) < 0) {
                zip_source_free(source);
            }
        }
    }
    if (zip_close(zip) < 0) {
        zip_discard(zip);
    }
    damage(jar, harm);
}

static void
for_each_path(const char *folder, const char *const *names, int (*act)(const char *path))
{
    for (; *names != NULL; names++) {
        g_autofree char *path = g_build_filename(folder, *names, NULL);
        act(path);
    }
}

static int
make_folder(const char *path)
{
    return g_mkdir(path, 0700);
}

void
hs_fuzz(const char *text)
{
    g_autoptr(hs_sources_t) sources = hs_sources_new();
    /* One name for all inputs: GLib keeps the name of every file that is parsed, and the leak
     * checker objects once its table has to grow. */
    static char *folder;
    folder = folder != NULL ? folder : g_dir_make_tmp("herdsim-fuzz-XXXXXX", NULL);
    make_folder(folder);
    sources->game = g_strdup(folder);
    for_each_path(folder, FOLDERS, make_folder);
    write_game(folder, text);
    g_autoptr(GPtrArray) findings = hs_findings_new();
    GError *error = NULL;
    g_autoptr(hs_catalogue_t) catalogue = hs_catalogue_load(NULL, sources, findings, &error);
    for_each_path(folder, SETTINGS, g_remove);
    for_each_path(folder, HS_NAMES(JAR, "mods", "phc", ""), g_remove);
    if (!hs_fuzz_outcome(catalogue != NULL, &error)) {
        return;
    }
    g_autoptr(GPtrArray) breeds = hs_game_breeds(catalogue, findings);
    g_ptr_array_add(breeds, hs_pool_wild(catalogue));
    for (size_t i = 0; i < breeds->len; i++) {
        hs_fuzz_check_pool(breeds->pdata[i], catalogue);
    }
    g_autoptr(hs_pool_t) named = hs_game_breed(catalogue, "Fen", findings, &error);
    hs_fuzz_outcome(named != NULL, &error);
}
