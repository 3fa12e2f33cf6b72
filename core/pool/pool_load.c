#include "core/pool/pool_load.h"

#include "core/game/breeds.h"
#include "core/pool/breed_file.h"
#include "core/pool/breed_reader.h"
#include "core/text/words.h"

bool
hs_breed_is_repeat(const hs_pool_t *breed, const GPtrArray *earlier, GPtrArray *findings)
{
    HS_FOR_EACH_POINTER (const hs_pool_t, other, earlier) {
        if (other->file != NULL && g_str_equal(other->id, breed->id)) {
            g_autofree char *where = hs_node_where(hs_node_get(other->file, "id"));
            hs_node_warn(hs_node_get(breed->file, "id"), findings, "repeated-id",
                         "the id '%s' is already used at %s, so the game ignores this breed. Give "
                         "it an id of its own.",
                         breed->id, where);
            return true;
        }
    }
    return false;
}

static void
add_unless_repeat(GPtrArray *breeds, hs_pool_t *taken, GPtrArray *findings)
{
    if (hs_breed_is_repeat(taken, breeds, findings)) {
        hs_pool_free(taken);
    } else {
        g_ptr_array_add(breeds, taken);
    }
}

static GPtrArray *
read_breeds(hs_catalogue_t *catalogue, const hs_node_t *root, GPtrArray *findings, GError **error)
{
    g_autoptr(GPtrArray) breeds = g_ptr_array_new_with_free_func((GDestroyNotify) hs_pool_free);
    if (root->kind != HS_NODE_LIST) {
        hs_pool_t *breed = hs_breed_read(catalogue, root, findings, error);
        g_ptr_array_add(breeds, breed);
        return breed != NULL ? g_steal_pointer(&breeds) : NULL;
    }
    if (hs_node_size(root) > HS_MAX_BUNDLE_BREEDS) {
        (void) hs_node_fail(root, error, "a bundle may have at most %d breeds.",
                            HS_MAX_BUNDLE_BREEDS);
        return NULL;
    }
    for (size_t i = 0; i < hs_node_size(root); i++) {
        g_autoptr(GError) cause = NULL;
        hs_pool_t *breed = hs_breed_read(catalogue, hs_node_at(root, i), findings, &cause);
        if (breed != NULL) {
            add_unless_repeat(breeds, breed, findings);
        } else {
            hs_node_warn(hs_node_at(root, i), findings, "skipped-breed",
                         "this breed of the bundle is skipped: %s", cause->message);
        }
    }
    if (breeds->len == 0) {
        (void) hs_node_fail(root, error, "this list holds no breed that the game would load.");
        return NULL;
    }
    return g_steal_pointer(&breeds);
}

/* The game meets a fault of the whole file before any in a field. */
static void
reject_file(GPtrArray *breeds, const hs_node_t *root, const char *code, const char *reason,
            GPtrArray *findings)
{
    hs_breed_note_fault(root, code, reason, findings);
    HS_FOR_EACH_POINTER (hs_pool_t, breed, breeds) {
        g_free(breed->rejection);
        breed->rejection = g_strdup(reason);
    }
}

static bool
is_index(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return g_str_equal(name, "index.json");
}

/* `beside` is the game whose own breeds have their ids first, or NULL. */
static GPtrArray *
load_file(hs_catalogue_t *catalogue, const char *path, hs_game_t *beside, hs_sources_t *sources,
          GPtrArray *findings, GError **error)
{
    g_autoptr(hs_sources_t) own = sources == NULL ? hs_sources_new() : NULL;
    sources = sources != NULL ? sources : own;
    g_autoptr(hs_node_t) root = hs_node_load(sources, path, HS_GAME_JSON, error);
    GPtrArray *breeds = root != NULL ? read_breeds(catalogue, root, findings, error) : NULL;
    if (breeds == NULL) {
        return NULL;
    }
    if (root->kind == HS_NODE_LIST) {
        reject_file(breeds, root, "bundle",
                    "it is a bundle, a list in [ ]; save each breed in a file of its own",
                    findings);
    }
    if (hs_sources_has_bom(sources, path)) {
        reject_file(breeds, root, "byte-order-mark",
                    "it starts with a byte-order mark; save it as UTF-8 without BOM", findings);
    }
    const hs_pool_t *first = breeds->pdata[0];
    if (beside != NULL && root->kind == HS_NODE_MAP && hs_game_ships(beside, first->id)) {
        reject_file(breeds, hs_node_get(root, "id"), "shipped-id",
                    "one of the game's own breeds has its id; give it one of its own", findings);
    }
    if (is_index(path)) {
        reject_file(breeds, root, "index-name", "index.json is never read as a breed; rename it",
                    findings);
    }
    return breeds;
}

GPtrArray *
hs_breed_file_load(hs_catalogue_t *catalogue, const char *path, hs_sources_t *sources,
                   GPtrArray *findings, GError **error)
{
    return load_file(catalogue, path, catalogue->game, sources, findings, error);
}

char **
hs_breed_folder_paths(hs_sources_t *sources, const char *folder, GError **error)
{
    char **paths = hs_sources_list(sources, folder, ".json", error);
    for (char **path = paths; path != NULL && *path != NULL; path++) {
        if (is_index(*path)) {
            g_free(*path);
            memmove(path, path + 1, g_strv_length(path) * sizeof(*path));
            break;
        }
    }
    return paths;
}

/* For a folder that stands in for the game's breeds, and so may hold copies of them. */
static GPtrArray *
load_as_game(hs_catalogue_t *catalogue, const char *path, hs_sources_t *sources,
             GPtrArray *findings, GError **error)
{
    unsigned earlier = findings != NULL ? findings->len : 0;
    g_autoptr(GPtrArray) breeds = load_file(catalogue, path, NULL, sources, findings, error);
    const hs_pool_t *first = breeds != NULL ? breeds->pdata[0] : NULL;
    if (first == NULL || first->rejection == NULL) {
        return g_steal_pointer(&breeds);
    }
    /* One reason is enough for a file that is skipped. */
    if (findings != NULL) {
        g_ptr_array_set_size(findings, (int) earlier);
    }
    return hs_fail_null(error, "%s.", first->rejection);
}

static GPtrArray *
load_folder(hs_catalogue_t *catalogue, const char *folder, bool as_game, hs_sources_t *sources,
            GPtrArray *findings, GError **error)
{
    g_auto(GStrv) paths = hs_breed_folder_paths(sources, folder, error);
    if (paths == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) breeds = g_ptr_array_new_with_free_func((GDestroyNotify) hs_pool_free);
    for (char **path = paths; *path != NULL; path++) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(GPtrArray) found = (as_game ? load_as_game : hs_breed_file_load)(
            catalogue, *path, sources, findings, &cause);
        if (found == NULL) {
            hs_findings_add(findings, HS_WARNING, "skipped-breed", *path,
                            "this file is skipped, as in the game: %s", cause->message);
        }
        while (found != NULL && found->len > 0) {
            add_unless_repeat(breeds, g_ptr_array_steal_index(found, 0), findings);
        }
    }
    if (breeds->len == 0) {
        return hs_fail_null(
            error, "%s: this folder holds no breed file (.json) that the game would load.", folder);
    }
    return g_steal_pointer(&breeds);
}

GPtrArray *
hs_breed_folder_load(hs_catalogue_t *catalogue, const char *folder, hs_sources_t *sources,
                     GPtrArray *findings, GError **error)
{
    return load_folder(catalogue, folder, false, sources, findings, error);
}

GPtrArray *
hs_breed_folder_load_as_game(hs_catalogue_t *catalogue, const char *folder, hs_sources_t *sources,
                             GPtrArray *findings, GError **error)
{
    return load_folder(catalogue, folder, true, sources, findings, error);
}

static hs_pool_t *
take_breed(GPtrArray *breeds, const char *path, const char *id, GError **error)
{
    g_autofree const char **ids = g_new0(const char *, breeds->len + 1);
    for (unsigned i = 0; i < breeds->len; i++) {
        ids[i] = ((hs_pool_t *) g_ptr_array_index(breeds, i))->id;
        if (id != NULL ? g_str_equal(id, ids[i]) : breeds->len == 1) {
            return g_ptr_array_steal_index(breeds, i);
        }
    }
    if (id == NULL) {
        (void) hs_fail(error, "%s: this is a bundle of %u breeds. Name one, as in '%s#%s'.", path,
                       breeds->len, path, ids[0]);
    } else {
        g_autofree char *fix = hs_suggestion(id, ids);
        (void) hs_fail(error, "%s: it has no breed '%s'. %s", path, id, fix);
    }
    return NULL;
}

bool
hs_pool_is_built_in(const char *name)
{
    return g_ascii_strcasecmp(name, "wild") == 0 || g_ascii_strcasecmp(name, "plain") == 0;
}

bool
hs_pool_is_world(const char *name)
{
    return g_ascii_strcasecmp(name, "world") == 0;
}

static bool
could_name_breed(const char *name)
{
    return !hs_pool_is_built_in(name) && !hs_pool_is_world(name) && strchr(name, '/') == NULL &&
           !g_regex_match_simple("\\.(json(#.*)?|ya?ml)$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool
hs_pool_is_game_breed(const hs_sources_t *sources, const char *name, const char *path)
{
    return hs_sources_have_game(sources) && could_name_breed(name) &&
           !hs_sources_is_file(sources, path);
}

hs_pool_t *
hs_pool_load(hs_catalogue_t *catalogue, const char *name, hs_sources_t *sources,
             GPtrArray *findings, GError **error)
{
    if (hs_pool_is_built_in(name)) {
        return g_ascii_strcasecmp(name, "wild") == 0 ? hs_pool_wild(catalogue) : hs_pool_plain();
    }
    if (hs_pool_is_world(name)) {
        (void) hs_fail(error, "'world' is packs of many breeds, and this needs one breed's tables. "
                              "Name a breed, or see what a player meets with 'herdsim biome'.");
        return NULL;
    }
    if (catalogue->game != NULL && could_name_breed(name) && !hs_sources_is_file(sources, name)) {
        return hs_game_breed(catalogue, name, findings, error);
    }
    const char *mark = g_strrstr(name, ".json#");
    const char *id = mark != NULL ? strchr(mark, '#') + 1 : NULL;
    g_autofree char *path = id != NULL ? g_strndup(name, id - 1 - name) : g_strdup(name);
    g_autoptr(GPtrArray) breeds = hs_breed_file_load(catalogue, path, sources, findings, error);
    if (breeds != NULL) {
        return take_breed(breeds, path, id, error);
    }
    g_autofree char *word = g_path_get_basename(name);
    const char *meant = hs_nearest_name(word, HS_NAMES("wild", "plain", "world"));
    if (meant != NULL && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_clear_error(error);
        (void) hs_fail(error, "there is no pool or breed file '%s'. Did you mean '%s'?", name,
                       meant);
    } else if (error != NULL && could_name_breed(name) && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autoptr(GError) missing = g_steal_pointer(error);
        (void) hs_fail(error, "%s For one of the game's breeds, add --game PATH.",
                       missing->message);
    }
    return NULL;
}

hs_pool_t *
hs_pool_load_beside(hs_catalogue_t *catalogue, const char *file, const char *name,
                    hs_sources_t *sources, GPtrArray *findings, GError **error)
{
    name = hs_among_names(name, HS_NAMES("feral", "feral mixed")) ? "wild" : name;
    g_autofree char *path = hs_path_beside(file, name);
    return hs_pool_is_game_breed(sources, name, path)
               ? hs_game_breed(catalogue, name, findings, error)
               : hs_pool_load(catalogue, hs_pool_is_built_in(name) ? name : path, sources, findings,
                              error);
}
