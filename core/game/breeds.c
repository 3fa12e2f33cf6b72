#include "core/game/breeds.h"

#include "core/arrays.h"
#include "core/catalogue/fields.h"
#include "core/game/lenient.h"
#include "core/game/settings.h"
#include "core/horse/phenotype.h"
#include "core/pool/breed_file.h"
#include "core/text/strings.h"
#include "core/text/words.h"

#define FOUNDER_FIELDS "genes", "strains", "count_groups", "stats"

typedef struct {
    hs_catalogue_t *catalogue;
    GPtrArray *findings;
    hs_pool_t *breed;
} attempt_t;

static bool
try_breed(hs_node_t *root, void *data, GError **error)
{
    attempt_t *self = data;
    g_ptr_array_set_size(self->findings, 0);
    self->breed = hs_breed_read(self->catalogue, root, self->findings, error);
    return self->breed != NULL;
}

/* What the game would drop from a player's file is, in its own, something that herdsim lacks. */
static void
leave_out_dropped(hs_pool_t *breed, hs_node_t *root, const GPtrArray *findings, char **doubt)
{
    for (size_t i = 0; i < findings->len; i++) {
        const hs_finding_t *finding = findings->pdata[i];
        bool is_pair = g_str_equal(finding->code, "unknown-allele");
        bool is_value = g_str_equal(finding->code, "unknown-value");
        g_autoptr(GPtrArray) trail = g_ptr_array_new();
        const hs_node_t *node = is_pair || is_value || g_str_equal(finding->code, "unknown-gene")
                                    ? hs_node_at_place(root, finding->where, trail)
                                    : NULL;
        if (node == NULL) {
            continue;
        }
        const hs_node_t *holder = trail->pdata[1];
        char *name = g_strdup_printf("the %s '%s'",
                                     is_pair    ? "pair"
                                     : is_value ? "value"
                                                : "gene",
                                     hs_excerpt(is_pair ? node->text : node->key).text);
        if (*doubt == NULL && !is_value && g_strcmp0(holder->key, "bands") != 0) {
            *doubt = g_strdup(name);
        }
        g_ptr_array_add(breed->unknown, name);
    }
}

static void
leave_out_unknown_genes(hs_catalogue_t *catalogue, const hs_pool_t *breed)
{
    g_autoptr(GPtrArray) keys = hs_unknown_genes(catalogue, breed);
    HS_FOR_EACH_POINTER (const char, key, keys) {
        if (hs_catalogue_find(catalogue, key)->kind == HS_KIND_PLAIN) {
            g_ptr_array_add(breed->unknown, g_strdup_printf("the gene '%s'", hs_excerpt(key).text));
        }
    }
}

static hs_pool_t *
read_jar_breed(hs_catalogue_t *catalogue, const hs_game_file_t *file, bool for_wild, GError **error)
{
    g_autoptr(GPtrArray) findings = hs_findings_new();
    attempt_t attempt = { catalogue, findings, NULL };
    const char *const *of_founders = HS_NAMES(FOUNDER_FIELDS);
    const char *const *of_wild = HS_NAMES(FOUNDER_FIELDS, "commonness", "spawn_weight", "biomes",
                                          "spawn", "spawn_time", "magical_variant", "herd");
    hs_lenient_t lenient = { .read = try_breed,
                             .data = &attempt,
                             .weighty = for_wild ? of_wild : of_founders,
                             .cosmetic = HS_NAMES("bands", "price"),
                             .indivisible = HS_NAMES("pair") };
    g_autoptr(hs_node_t) root = hs_game_parse(file, error);
    if (root != NULL && hs_read_leniently(&lenient, catalogue->game, root, error)) {
        attempt.breed->unknown = g_ptr_array_new_with_free_func(g_free);
        leave_out_dropped(attempt.breed, root, findings, &lenient.doubt);
        leave_out_unknown_genes(catalogue, attempt.breed);
        attempt.breed->shipped = true;
        g_clear_pointer(&attempt.breed->rejection, g_free);
        g_clear_pointer(&attempt.breed->short_key, g_free);
    }
    if (attempt.breed != NULL && lenient.doubt != NULL) {
        attempt.breed->unread = g_strdup_printf("%s in %s", lenient.doubt, attempt.breed->name);
    }
    g_free(lenient.doubt);
    return attempt.breed;
}

void
hs_game_concern(hs_game_t *game, const hs_pool_t *breed)
{
    for (size_t i = 0; breed != NULL && breed->unknown != NULL && i < breed->unknown->len; i++) {
        hs_game_leave_out(game, g_strdup(breed->unknown->pdata[i]));
    }
}

hs_pool_t *
hs_game_jar_breed(hs_catalogue_t *catalogue, const hs_game_file_t *file, GError **error)
{
    hs_pool_t *breed = read_jar_breed(catalogue, file, false, error);
    hs_game_concern(catalogue->game, breed);
    return breed;
}

static hs_pool_t *
read_own_breed(hs_catalogue_t *catalogue, const hs_game_file_t *file, GPtrArray *findings,
               GError **error)
{
    unsigned earlier = findings != NULL ? findings->len : 0;
    g_autoptr(hs_node_t) root = hs_game_parse(file, error);
    g_autoptr(hs_pool_t) breed =
        root != NULL ? hs_breed_read(catalogue, root, findings, error) : NULL;
    if (breed != NULL && breed->rejection != NULL) {
        (void) hs_fail(error, "%s: %s.", file->path, breed->rejection);
        g_clear_pointer(&breed, hs_pool_free);
    }
    /* One reason is enough for a file that is skipped. */
    if (breed == NULL && findings != NULL) {
        g_ptr_array_set_size(findings, (int) earlier);
    }
    return g_steal_pointer(&breed);
}

static bool
is_breed(const hs_game_file_t *file)
{
    return file->role == HS_JAR_BREED || file->role == HS_OWN_BREED;
}

const char *
hs_game_breed_text(const hs_game_t *game, const hs_pool_t *breed)
{
    HS_FOR_EACH_POINTER (const hs_game_file_t, file, game->files->list) {
        if (g_str_equal(file->path, breed->file->path)) {
            return file->text;
        }
    }
    g_assert_not_reached();
}

size_t
hs_game_num_breeds(const hs_game_t *game)
{
    size_t count = 0;
    HS_FOR_EACH_POINTER (const hs_game_file_t, file, game->files->list) {
        count += is_breed(file);
    }
    return count;
}

static void
add_change(hs_game_t *game, bool changed, const char *what)
{
    if (changed) {
        hs_strings_add_once(game->changes, what);
    }
}

static void
add_general_changes(hs_game_t *game, bool shipped_enabled)
{
    const hs_wild_settings_t usual = HS_DEFAULT_WILD_SETTINGS, *wild = &game->wild;
    add_change(game, !shipped_enabled, "all the shipped breeds (off)");
    add_change(game, !wild->feral_enabled, "Feral Mixed (off)");
    add_change(game,
               wild->feral_enabled && (wild->feral_herd_weight != usual.feral_herd_weight ||
                                       (wild->feral_biomes && wild->feral_biomes[0] != NULL)),
               "Feral Mixed");
    add_change(game, wild->magical_chance != usual.magical_chance,
               wild->magical_chance > 0 ? "magical herds" : "magical herds (off)");
}

GPtrArray *
hs_game_breeds(hs_catalogue_t *catalogue, GPtrArray *findings)
{
    hs_game_t *game = catalogue->game;
    GPtrArray *breeds = g_ptr_array_new_with_free_func((GDestroyNotify) hs_pool_free);
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool shipped_enabled = hs_settings_enable_shipped(game->spawning, findings);
    add_general_changes(game, shipped_enabled);
    for (size_t i = 0; i < game->files->list->len; i++) {
        hs_game_file_t *file = game->files->list->pdata[i];
        if (!is_breed(file)) {
            continue;
        }
        bool shipped = file->role == HS_JAR_BREED;
        g_autoptr(GError) cause = NULL;
        g_autoptr(hs_pool_t) breed = shipped ? read_jar_breed(catalogue, file, true, &cause)
                                             : read_own_breed(catalogue, file, findings, &cause);
        if (breed != NULL && !g_hash_table_add(ids, g_strdup(breed->id))) {
            (void) hs_fail(&cause, "%s: an earlier breed has the id '%s'. Give it one of its own.",
                           file->path, breed->id);
        }
        if (breed == NULL || cause != NULL) {
            hs_game_skip(game, file, cause, findings);
            continue;
        }
        file->used = true;
        hs_breed_setting_t setting =
            shipped ? hs_settings_apply(game->spawning, breed, findings) : HS_BREED_AS_SHIPPED;
        g_autofree char *change =
            g_strconcat(breed->name, setting == HS_BREED_DISABLED ? " (off)" : "", NULL);
        add_change(game, shipped_enabled && setting != HS_BREED_AS_SHIPPED, change);
        if (setting != HS_BREED_DISABLED) {
            g_ptr_array_add(breeds, g_steal_pointer(&breed));
        }
    }
    return breeds;
}

/* A breed file, as far as it takes to find it. */
typedef struct {
    hs_game_file_t *file;
    char *id, *name; /* both the file's name, if it cannot be parsed */
} listing_t;

static void
listing_clear(void *data)
{
    g_free(((listing_t *) data)->id);
    g_free(((listing_t *) data)->name);
}

static const GArray *
list_breeds(hs_game_t *game)
{
    if (game->listings != NULL) {
        return game->listings;
    }
    GArray *listings = game->listings = hs_owning_array(listing_t, listing_clear);
    for (size_t i = 0; i < game->files->list->len; i++) {
        hs_game_file_t *file = game->files->list->pdata[i];
        if (is_breed(file)) {
            g_autoptr(hs_node_t) root = hs_game_parse(file, NULL);
            g_autofree char *stem = g_filename_display_basename(file->path);
            stem[strcspn(stem, ".")] = '\0';
            const char *id = hs_field_text(root, "id"), *name = hs_field_text(root, "name");
            listing_t listing = { file, g_strdup(id ? id : stem), g_strdup(name ? name : stem) };
            g_array_append_val(listings, listing);
        }
    }
    return listings;
}

bool
hs_game_ships(hs_game_t *game, const char *id)
{
    const GArray *listings = list_breeds(game);
    HS_FOR_EACH (const listing_t, listing, listings) {
        if (listing->file->role == HS_JAR_BREED && g_str_equal(listing->id, id)) {
            listing->file->used = true;
            return true;
        }
    }
    return false;
}

/* Whatever the letter case, accents and punctuation. */
static bool
same_words(const char *typed, const char *name)
{
    g_autofree char *a = g_utf8_casefold(typed, -1), *b = g_utf8_casefold(name, -1);
    g_autofree char *plain = g_str_to_ascii(b, "C");
    return hs_same_letters(a, b) || (strchr(plain, '?') == NULL && hs_same_letters(a, plain));
}

/* Borrowed. An id comes before a name. */
static const char *
find_id(const GArray *listings, const char *typed, GError **error)
{
    const char *by_id = NULL, *by_name = NULL, *rival = NULL;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (size_t i = 0; i < listings->len; i++) {
        const listing_t *listing = &g_array_index(listings, listing_t, i);
        if (g_str_equal(typed, listing->id)) {
            return listing->id;
        }
        g_ptr_array_add(ids, listing->id);
        by_id = by_id == NULL && same_words(typed, listing->id) ? listing->id : by_id;
        if (same_words(typed, listing->name) && g_strcmp0(by_name, listing->id) != 0) {
            *(by_name == NULL ? &by_name : &rival) = listing->id;
        }
    }
    if (by_id == NULL && rival != NULL) {
        (void) hs_fail(error, "the game has two breeds named '%s'. Give an id: '%s' or '%s'.",
                       typed, by_name, rival);
        return NULL;
    }
    if (by_id != NULL || by_name != NULL) {
        return by_id != NULL ? by_id : by_name;
    }
    g_autofree char *folded = hs_folded_name(typed);
    const char *partial = NULL;
    for (size_t i = 0; i < listings->len; i++) {
        const listing_t *listing = &g_array_index(listings, listing_t, i);
        g_autofree char *name = hs_folded_name(listing->name);
        partial = partial == NULL && strstr(name, folded) != NULL ? listing->id : partial;
        g_ptr_array_add(ids, listing->name);
    }
    for (const char *const *pool = HS_NAMES("wild", "plain", "world"); *pool != NULL; pool++) {
        g_ptr_array_add(ids, (char *) *pool);
    }
    g_ptr_array_add(ids, NULL);
    const char *meant = hs_nearest_name(typed, (const char *const *) ids->pdata);
    meant = meant != NULL ? meant : partial;
    g_autofree char *fix = meant != NULL ? g_strdup_printf("Did you mean '%s'?", meant)
                                         : g_strdup("'herdsim breeds' lists them.");
    (void) hs_fail(error, "there is no file '%s', and the game has no such breed. %s", typed, fix);
    return NULL;
}

bool
hs_game_has_breed(hs_game_t *game, const char *name)
{
    g_autofree char *typed = g_utf8_make_valid(name, -1);
    return find_id(list_breeds(game), typed, NULL) != NULL;
}

hs_pool_t *
hs_game_breed(hs_catalogue_t *catalogue, const char *name, GPtrArray *findings, GError **error)
{
    hs_game_t *game = catalogue->game;
    const GArray *listings = list_breeds(game);
    g_autofree char *typed = g_utf8_make_valid(name, -1);
    const char *id = find_id(listings, typed, error);
    hs_pool_t *breed = NULL;
    g_autoptr(GError) first = NULL;
    for (size_t i = 0; id != NULL && i < listings->len; i++) {
        hs_game_file_t *file = g_array_index(listings, listing_t, i).file;
        bool shipped = file->role == HS_JAR_BREED;
        if (!g_str_equal(g_array_index(listings, listing_t, i).id, id)) {
            continue;
        }
        if (breed != NULL) {
            hs_findings_add(shipped ? NULL : findings, HS_WARNING, "repeated-id", file->path,
                            "an earlier breed has the id '%s', so the game ignores this file, and "
                            "so does this answer. Give it an id of its own.",
                            id);
            continue;
        }
        GError **cause = first == NULL ? &first : NULL;
        breed = shipped ? hs_game_jar_breed(catalogue, file, cause)
                        : read_own_breed(catalogue, file, findings, cause);
        file->used |= breed != NULL;
        if (breed != NULL && shipped &&
            hs_settings_apply(game->spawning, breed, findings) == HS_BREED_DISABLED) {
            hs_findings_add(findings, HS_NOTE, "breed-disabled", game->spawning->path,
                            "%s is switched off, so this game has none.", breed->name);
        }
    }
    if (breed == NULL && first != NULL) {
        (void) hs_fail(error, "the breed '%s' does not load: %s", id, first->message);
    }
    hs_game_note_unread(game, findings);
    return breed;
}
