#include "core/game/jar_files.h"

#include "core/catalogue/gene.h"
#include "core/embedded.h"
#include "core/game/jar.h"
#include "core/text/document.h"
#include "core/text/toml.h"
#include "core/text/words.h"

static const char MANIFEST[] = "META-INF/neoforge.mods.toml";
static const char *const MOD_IDS[] = { HS_PLANNED_MOD_ID, HS_MOD_ID, NULL };

/* The mod's table in the manifest, or NULL. Other mods name it too, among their dependencies. */
static hs_node_t *
find_declaration(hs_jar_t *jar)
{
    g_autofree char *text = hs_jar_read(jar, MANIFEST, NULL);
    bool named = text != NULL &&
                 (strstr(text, HS_MOD_ID) != NULL || strstr(text, HS_PLANNED_MOD_ID) != NULL);
    g_autoptr(hs_node_t) root = named ? hs_toml_parse(text, MANIFEST, NULL) : NULL;
    const hs_node_t *mods = hs_node_get(root, "mods");
    for (size_t i = 0; i < hs_node_size(mods); i++) {
        const hs_node_t *id = hs_node_get(hs_node_at(mods, i), "modId");
        if (id != NULL && id->quoted && g_strv_contains(MOD_IDS, id->text)) {
            return hs_node_copy(hs_node_at(mods, i));
        }
    }
    return NULL;
}

static void
find_namesakes(hs_game_files_t *files, const hs_jar_t *jar, const char *folder)
{
    for (const hs_embedded_t *gene = hs_gene_files; gene->name != NULL; gene++) {
        g_autofree char *entry =
            g_strdup_printf("%s%.*s.json", folder, (int) strcspn(gene->name, "."), gene->name);
        if (hs_jar_has(jar, entry)) {
            g_autofree char *path = hs_jar_entry_path(jar, entry);
            hs_game_files_add(files, HS_NAMESAKE, path)->text = g_strdup("");
        }
    }
}

static bool
read_index(hs_game_files_t *files, hs_jar_t *jar, const char *folder, hs_game_role_t role,
           GError **error)
{
    g_autofree char *name = g_strconcat(folder, "index.json", NULL);
    if (!hs_jar_has(jar, name)) {
        return true;
    }
    find_namesakes(files, jar, folder);
    g_autofree char *path = hs_jar_entry_path(jar, name);
    g_autofree char *text = hs_jar_read(jar, name, error);
    g_autoptr(hs_node_t) index =
        text != NULL ? hs_node_parse(text, path, HS_GAME_JSON, error) : NULL;
    if (index == NULL || !hs_node_expect(index, HS_NODE_LIST, error)) {
        return false;
    }
    if (files->list->len + hs_node_size(index) > HS_MAX_GAME_FILES) {
        return hs_fail(error, "%s: a game may have at most %s breed and gene files.", path,
                       hs_count_text(HS_MAX_GAME_FILES).text);
    }
    for (size_t i = 0; i < hs_node_size(index); i++) {
        const hs_node_t *item = hs_node_at(index, i);
        g_autofree char *entry = g_strconcat(folder, item->quoted ? item->text : "?", NULL);
        g_autofree char *entry_path = hs_jar_entry_path(jar, entry);
        hs_game_file_t *file = hs_game_files_add(files, role, entry_path);
        file->text = hs_jar_read(jar, entry, &file->fault);
        if (!hs_jar_check_limits(jar, error)) {
            return false;
        }
    }
    return true;
}

static bool
read_indexes(hs_game_files_t *files, hs_jar_t *jar, GError **error)
{
    bool read = true;
    for (const char *const *id = MOD_IDS; read && *id != NULL; id++) {
        read = read_index(files, jar, hs_phrase("%s/genes/", *id).text, HS_JAR_GENE, error) &&
               read_index(files, jar, hs_phrase("%s/breeds/", *id).text, HS_JAR_BREED, error);
    }
    return read;
}

static bool
has_index(const hs_jar_t *jar, const char *id)
{
    return hs_jar_has(jar, hs_phrase("%s/genes/index.json", id).text) ||
           hs_jar_has(jar, hs_phrase("%s/breeds/index.json", id).text);
}

bool
hs_game_read_jars(hs_game_files_t *files, const char *const *paths, const char *place,
                  bool *renamed, GError **error)
{
    g_autoptr(GPtrArray) jars = g_ptr_array_new_with_free_func((GDestroyNotify) hs_jar_close);
    g_autoptr(GError) unreadable = NULL;
    const char *declared_in = NULL;
    for (const char *const *path = paths; *path != NULL; path++) {
        hs_game_files_add(files, HS_SEARCHED, *path);
        g_autoptr(hs_jar_t) jar = g_file_test(*path, G_FILE_TEST_IS_REGULAR)
                                      ? hs_jar_open(*path, unreadable == NULL ? &unreadable : NULL)
                                      : NULL;
        g_autoptr(hs_node_t) mod = jar != NULL ? find_declaration(jar) : NULL;
        if (jar == NULL ||
            (mod == NULL && !has_index(jar, HS_MOD_ID) && !has_index(jar, HS_PLANNED_MOD_ID))) {
            continue;
        }
        if (mod != NULL && declared_in != NULL) {
            return hs_fail(error,
                           "%s and %s are both Horse Genetics. Remove the older, or give one of "
                           "them in place of the folder.",
                           declared_in, *path);
        }
        if (!hs_jar_check_limits(jar, error)) {
            return false;
        }
        const hs_node_t *version = hs_node_get(mod, "version");
        if (version != NULL && version->quoted) {
            files->version = g_strdup(hs_excerpt(version->text).text);
        }
        declared_in = mod != NULL ? *path : declared_in;
        *renamed |= has_index(jar, HS_PLANNED_MOD_ID);
        /* Of a mod in several jars, the main one comes first. */
        g_ptr_array_insert(jars, mod != NULL ? 0 : -1, g_steal_pointer(&jar));
    }
    if (jars->len == 0 && unreadable != NULL) {
        g_propagate_error(error, g_steal_pointer(&unreadable));
        return false;
    }
    bool read = jars->len > 0 ||
                hs_fail(error,
                        "%s: Horse Genetics is not in it. Give the mod's jar, or the game or "
                        "server folder whose 'mods' holds it.",
                        place);
    for (size_t i = 0; read && i < jars->len; i++) {
        read = read_indexes(files, jars->pdata[i], error);
    }
    return read;
}
