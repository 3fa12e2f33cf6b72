#include "core/stable/save.h"

#include "core/catalogue/gene.h"
#include "core/stable/horse_file.h"
#include "core/stable/nbt.h"
#include "core/text/words.h"

#define ANCESTRY "horse_ancestry.dat"

enum { MAX_NAME_LETTERS = 100 };

static bool
is_file(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

/* A world that has lived through the mod's renaming may have both folders: the newer comes first.
 */
static char *
find_ancestry(const char *folder)
{
    for (const char *const *below = HS_NAMES("data/" HS_PLANNED_MOD_ID, "data/" HS_MOD_ID,
                                             HS_PLANNED_MOD_ID, HS_MOD_ID, "");
         *below != NULL; below++) {
        g_autofree char *path = g_build_filename(folder, *below, ANCESTRY, NULL);
        if (is_file(path)) {
            return g_steal_pointer(&path);
        }
    }
    return NULL;
}

bool
hs_is_save(const char *path)
{
    g_autofree char *ancestry = find_ancestry(path);
    g_autofree char *level = g_build_filename(path, "level.dat", NULL);
    return ancestry != NULL || is_file(level) || (g_str_has_suffix(path, ".dat") && is_file(path));
}

/* Any of the world's own .dat files stands for the world, and another is a copy of the ancestry. */
static char *
locate(const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    bool is_other = g_strv_contains(
        HS_NAMES("level.dat", "horse_whereabouts.dat", "horse_afterlife.dat"), name);
    if (is_file(path) && !is_other) {
        return g_strdup(path);
    }
    g_autofree char *folder = is_file(path) ? g_path_get_dirname(path) : g_strdup(path);
    char *ancestry = find_ancestry(folder);
    if (ancestry == NULL) {
        (void) hs_fail(error,
                       "%s: this world has no data/" HS_MOD_ID "/" ANCESTRY ", which holds its "
                       "horses. Play it with the mod, and save it.",
                       folder);
    }
    return ancestry;
}

char *
hs_save_world(const hs_save_t *self)
{
    g_autofree char *whole = g_canonicalize_filename(self->path, NULL);
    g_autofree char *own = g_path_get_dirname(whole);
    g_autofree char *data = g_path_get_dirname(own);
    g_autofree char *name = g_path_get_basename(data);
    return g_str_equal(name, "data") ? g_path_get_dirname(data) : NULL;
}

/* NULL for a text that is missing or empty. */
static const char *
keep(hs_save_t *self, const char *text)
{
    return text != NULL && *text != '\0' ? g_string_chunk_insert(self->texts, text) : NULL;
}

static const char *
keep_id(hs_save_t *self, const char *id)
{
    g_autofree char *lower = id != NULL ? g_ascii_strdown(id, -1) : NULL;
    return keep(self, lower);
}

static const char *
keep_name(hs_save_t *self, const char *name)
{
    if (name == NULL) {
        return NULL;
    }
    char start[4 * MAX_NAME_LETTERS + 1];
    g_autofree char *shown = hs_printable(g_utf8_strncpy(start, name, MAX_NAME_LETTERS), -1, false);
    return keep(self, g_strstrip(shown));
}

char *
hs_name_by_id(const char *word, const char *id)
{
    return g_strdup_printf("%s %.*s", word, (int) MIN(strspn(id, "0123456789abcdef"), 8), id);
}

static bool
is_set(const char *byte)
{
    return byte != NULL && !g_str_equal(byte, "0");
}

enum { ID, CODE, EPIGENOME, FIRST, LAST, BARN, SIRE, DAM, OWNER, TAMER, GELDED, SEX };
#define RECORD_FIELDS                                                                              \
    HS_NAMES("id", "genetic_code", "epigenome_code", "first_name", "last_name", "barn_name",       \
             "father_id", "mother_id", "owner_id", "tamed_by", "gelded", "sex")

static bool
add_record(const char *const *values, void *data, GError **error)
{
    hs_save_t *self = data;
    const char *id = keep_id(self, values[ID]);
    if (id == NULL || values[CODE] == NULL) {
        return hs_fail(
            error,
            "a horse's record has no '%s', so the file is damaged. Use a backup of the world.",
            id == NULL ? "id" : "genetic_code");
    }
    g_autofree char *registered = hs_registered_name(values[FIRST], values[LAST]);
    const char *name = keep_name(self, values[BARN]);
    name = name != NULL ? name : keep_name(self, registered);
    g_autofree char *stand_in = hs_name_by_id("unnamed", id);
    const char *owner = keep_id(self, values[OWNER]);
    hs_saved_horse_t record = {
        .id = id,
        .name = name != NULL ? name : keep_name(self, stand_in),
        .code = g_string_chunk_insert(self->texts, values[CODE]),
        .epigenome = owner != NULL ? keep(self, values[EPIGENOME]) : NULL,
        .parents = { keep_id(self, values[SIRE]), keep_id(self, values[DAM]) },
        .owner = owner,
        .tamer = keep_name(self, values[TAMER]),
        .sex = keep(self, values[SEX]),
        .gelded = is_set(values[GELDED]),
    };
    hs_saved_horse_t *held = g_hash_table_lookup(self->by_id, id);
    if (held == NULL) {
        held = g_new(hs_saved_horse_t, 1);
        g_ptr_array_add(self->records, held);
        g_hash_table_insert(self->by_id, (char *) id, held);
    }
    *held = record;
    return true;
}

static void
mark(hs_save_t *self, const char *id, hs_whereabouts_t whereabouts)
{
    id = keep_id(self, id);
    hs_saved_horse_t *record = id != NULL ? g_hash_table_lookup(self->by_id, id) : NULL;
    if (record != NULL) {
        record->whereabouts = whereabouts;
    }
}

static void
name_player(hs_save_t *self, const char *id, const char *name)
{
    id = keep_id(self, id);
    name = keep_name(self, name);
    if (id != NULL && name != NULL) {
        g_hash_table_insert(self->players, (char *) id, (char *) name);
    }
}

static bool
add_wake(const char *const *values, void *data, G_GNUC_UNUSED GError **error)
{
    mark(data, values[0], HS_SEEN_DEAD);
    name_player(data, values[1], values[2]);
    return true;
}

static bool
add_sighting(const char *const *values, void *data, G_GNUC_UNUSED GError **error)
{
    mark(data, values[0], is_set(values[1]) ? HS_SEEN_DEAD : HS_SEEN_ALIVE);
    return true;
}

static bool
read_beside(hs_save_t *self, const char *name, const char *list, const char *const *fields,
            hs_nbt_visit_t visit, hs_sources_t *sources, GError **error)
{
    g_autofree char *path = hs_path_beside(self->path, name);
    if (!is_file(path)) {
        return true;
    }
    hs_sources_guard(sources, path);
    return hs_nbt_each(path, list, fields, visit, self, error);
}

/* It lies in the game's folder: just above a server's world, and two above a player's. */
static void
read_user_cache(hs_save_t *self, hs_sources_t *sources, GPtrArray *findings)
{
    g_autofree char *path = hs_path_beside(self->path, "../../../usercache.json");
    if (!is_file(path)) {
        g_free(path);
        path = hs_path_beside(self->path, "../../../../usercache.json");
    }
    if (!is_file(path)) {
        return;
    }
    hs_sources_guard(sources, path);
    g_autoptr(GError) cause = NULL;
    g_autofree char *text = hs_read_text(path, HS_MAX_FILE_BYTES, &cause);
    g_autoptr(hs_node_t) root =
        text != NULL ? hs_node_parse(text, path, HS_GAME_JSON, &cause) : NULL;
    if (root == NULL) {
        hs_findings_add(findings, HS_NOTE, "user-cache", NULL,
                        "Players' names are not read from %s", cause->message);
    }
    for (size_t i = 0; i < hs_node_size(root); i++) {
        const hs_node_t *id = hs_node_get(hs_node_at(root, i), "uuid");
        const hs_node_t *name = hs_node_get(hs_node_at(root, i), "name");
        if (id != NULL && name != NULL) {
            name_player(self, id->text, name->text);
        }
    }
}

static int
compare_records(const void *left, const void *right)
{
    const hs_saved_horse_t *a = *(hs_saved_horse_t *const *) left,
                           *b = *(hs_saved_horse_t *const *) right;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : strcmp(a->id, b->id);
}

hs_save_t *
hs_save_read(const char *path, hs_sources_t *sources, GPtrArray *findings, GError **error)
{
    g_autoptr(hs_save_t) self = g_new(hs_save_t, 1);
    *self = (hs_save_t){ locate(path, error), g_ptr_array_new_with_free_func(g_free),
                         g_hash_table_new(g_str_hash, g_str_equal),
                         g_hash_table_new(g_str_hash, g_str_equal), g_string_chunk_new(1 << 20) };
    if (self->path == NULL) {
        return NULL;
    }
    hs_sources_guard(sources, self->path);
    /* The whereabouts have the last word, since a horse in the afterlife may have been revived. */
    if (!hs_nbt_each(self->path, "horses", RECORD_FIELDS, add_record, self, error) ||
        !read_beside(self, "horse_afterlife.dat", "wakes",
                     HS_NAMES("horse.id", "owner", "owner_name"), add_wake, sources, error) ||
        !read_beside(self, "horse_whereabouts.dat", "seen", HS_NAMES("horse", "dead"), add_sighting,
                     sources, error)) {
        return NULL;
    }
    read_user_cache(self, sources, findings);
    /* The game promises no order, and namesakes must be numbered alike each time. */
    g_ptr_array_sort(self->records, compare_records);
    return g_steal_pointer(&self);
}

void
hs_save_free(hs_save_t *self)
{
    g_free(self->path);
    g_ptr_array_unref(self->records);
    g_hash_table_unref(self->by_id);
    g_hash_table_unref(self->players);
    g_string_chunk_free(self->texts);
    g_free(self);
}
