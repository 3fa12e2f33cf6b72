#include "core/horse/pedigree.h"

#include "core/text/words.h"

enum { FEW_NAMES = 8 };

/* What linking needs to know of a horse. */
typedef struct {
    const char *name;
    const hs_pedigree_entry_t *entry; /* the last that was about it, or the first that named it */
    bool shared_name;
    int stallion;
    int offspring;
    int depth; /* generations of ancestors, and 1; 0 until known */
} notes_t;

typedef struct {
    GArray *horses, *notes;
    GHashTable *by_name; /* to its place, and 1 */
    const hs_pedigree_entry_t *entry;
} linker_t;

static const char *const parent_words[] = { "sire", "dam" };

/* Words that say a horse is not known, and those that may stand beside them. */
#define UNKNOWN                                                                                    \
    "unk|unkn|unknown|unregistered|unrecorded|unlisted|unnamed|unidentified|unspecified|"          \
    "unavailable"
#define NOBODY                                                                                     \
    UNKNOWN                                                                                        \
    "|0|x+|n *[ak]|nan|nil|null|none|not?|missing|wild|feral|founder|foundation|grade|tb[acd]"
#define HORSE "sire|dam|stallion|mare|stud|father|mother|parents?|horse|pony"
#define FILLER                                                                                     \
    HORSE "|an?|on|in|of|yet|known|listed|recorded|registered|given|stated|specified|available|"   \
          "applicable|provided|found|sure|named?|record|file|data|info|information|papers|"        \
          "pedigree|caught|stock|breeding"

/* Founders whose sire is "Unknown stallion" are not half sibs. "Unknown Soldier" is a horse, and so
 * is "Unknown stallion 2". */
static const char nobody_pattern[] =
    "^ *(((" FILLER ") +)*(" NOBODY ")( +(" NOBODY "|" FILLER
    "))*|not(known|recorded|listed)|(" UNKNOWN ")([a-z ]* )?(" HORSE "))? *$";

char *
hs_horse_name_key(const char *name)
{
    g_autofree char *plain = g_utf8_normalize(name, -1, G_NORMALIZE_ALL_COMPOSE);
    GString *key = g_string_new(NULL);
    g_autofree char *folded = g_utf8_casefold(plain != NULL ? plain : "", -1);
    g_string_replace(g_string_assign(key, folded), "\u2019", "'", 0);
    g_strdelimit(key->str, "\t\r\n", ' ');
    g_string_replace(key, " ", "", 0);
    return g_string_free(key, false);
}

hs_pedigree_t *
hs_pedigree_new(void)
{
    hs_pedigree_t *self = g_new0(hs_pedigree_t, 1);
    self->entries = g_array_new(false, false, sizeof(hs_pedigree_entry_t));
    self->texts = g_string_chunk_new(1 << 12);
    self->doubts = hs_findings_new();
    return self;
}

void
hs_pedigree_free(hs_pedigree_t *self)
{
    g_array_unref(self->entries);
    g_string_chunk_free(self->texts);
    g_clear_pointer(&self->horses, g_array_unref);
    g_clear_pointer(&self->nobody, g_regex_unref);
    g_ptr_array_unref(self->doubts);
    g_free(self->horse_of);
    g_free(self);
}

static const char *
keep_name(hs_pedigree_t *self, const char *name)
{
    if (*name == '\0') {
        return "";
    }
    if (self->nobody == NULL) {
        self->nobody = g_regex_new(nobody_pattern, 0, 0, NULL);
    }
    g_autofree char *plain = g_utf8_normalize(name, -1, G_NORMALIZE_ALL_COMPOSE);
    g_autoptr(GString) words = g_string_ascii_down(g_string_new(plain));
    g_string_replace(words, "\u2013", " ", 0);
    g_string_replace(words, "\u2014", " ", 0);
    g_strdelimit(words->str, "?_-./*#()[]<>,:\t\r\n", ' ');
    return g_regex_match(self->nobody, words->str, 0, NULL)
               ? ""
               : g_string_chunk_insert(self->texts, name);
}

char *
hs_pedigree_entry_where(const hs_pedigree_entry_t *entry)
{
    return entry->line > 0 ? g_strdup_printf("%s:%d", entry->path, entry->line)
                           : g_strdup(entry->path);
}

uint32_t
hs_pedigree_add(hs_pedigree_t *self, hs_pedigree_entry_t entry)
{
    entry.path = g_string_chunk_insert_const(self->texts, entry.path);
    entry.shown_as =
        entry.shown_as != NULL ? g_string_chunk_insert(self->texts, entry.shown_as) : NULL;
    entry.names.name = keep_name(self, entry.names.name);
    entry.names.id = keep_name(self, entry.names.id);
    for (size_t i = 0; i < HS_MAX_ALIASES; i++) {
        entry.names.aliases[i] = keep_name(self, entry.names.aliases[i]);
    }
    for (size_t i = 0; i < HS_NUM_ANCESTORS; i++) {
        entry.names.ancestors[i] = keep_name(self, entry.names.ancestors[i]);
        self->names_a_parent |= *entry.names.ancestors[i] != '\0';
    }
    return g_array_append_val(self->entries, entry)->len - 1;
}

static notes_t *
notes_of(const linker_t *self, int32_t horse)
{
    return &g_array_index(self->notes, notes_t, horse);
}

static int32_t *
parents_of(const linker_t *self, int32_t horse)
{
    return g_array_index(self->horses, hs_relative_t, horse).parents;
}

static int32_t
find(const linker_t *self, const char *name)
{
    g_autofree char *key = hs_horse_name_key(name);
    return GPOINTER_TO_INT(g_hash_table_lookup(self->by_name, key)) - 1;
}

static int32_t
add_horse(linker_t *self, const char *name)
{
    hs_relative_t horse = { { HS_NO_PARENT, HS_NO_PARENT }, false, name };
    notes_t notes = { .name = name, .entry = self->entry, .stallion = -1 };
    g_array_append_val(self->horses, horse);
    return (int32_t) g_array_append_val(self->notes, notes)->len - 1;
}

static void
add_name(linker_t *self, int32_t horse, const char *name)
{
    int32_t known = find(self, name);
    if (known >= 0) {
        notes_of(self, known)->shared_name |= known != horse;
    } else if (*name != '\0') {
        g_hash_table_insert(self->by_name, hs_horse_name_key(name), GINT_TO_POINTER(horse + 1));
    }
}

static int32_t
list_horse(linker_t *self)
{
    const hs_pedigree_entry_t *entry = self->entry;
    const char *name = *entry->names.name != '\0' ? entry->names.name : entry->names.id;
    int32_t horse = find(self, name);
    if (horse < 0 || notes_of(self, horse)->entry->list == entry->list) {
        horse = add_horse(self, name);
    }
    add_name(self, horse, entry->names.name);
    add_name(self, horse, entry->names.id);
    for (size_t i = 0; i < HS_MAX_ALIASES; i++) {
        add_name(self, horse, entry->names.aliases[i]);
    }
    notes_t *notes = notes_of(self, horse);
    notes->entry = entry;
    notes->stallion = MAX(notes->stallion, entry->stallion);
    g_array_index(self->horses, hs_relative_t, horse).several |= entry->count > 1;
    return horse;
}

static bool
set_parent(linker_t *self, int32_t child, int side, const char *name, GError **error)
{
    int32_t parent = find(self, name);
    if (parent < 0) {
        parent = add_horse(self, name);
        add_name(self, parent, name);
    }
    notes_t *notes = notes_of(self, parent);
    int32_t *known = &parents_of(self, child)[side];
    if (notes->shared_name || g_array_index(self->horses, hs_relative_t, parent).several) {
        return hs_fail(error,
                       "The %s '%s' could be any of several horses. Give that one a row and a name "
                       "of its own.",
                       parent_words[side], name);
    }
    if (notes->stallion == (side == HS_DAM)) {
        return hs_fail(error, "'%s' is a %s here, but a %s elsewhere. Check the name and the sex.",
                       name, parent_words[side],
                       side == HS_DAM ? "stallion or sire" : "mare or dam");
    }
    if (*known != HS_NO_PARENT && *known != parent) {
        return hs_fail(error, "The %s of '%s' is '%s' here, but '%s' elsewhere. Keep one.",
                       parent_words[side], notes_of(self, child)->name, name,
                       notes_of(self, *known)->name);
    }
    notes->stallion = side == HS_SIRE;
    if (*known == HS_NO_PARENT) {
        notes->offspring += 1 + g_array_index(self->horses, hs_relative_t, child).several;
    }
    *known = parent;
    return true;
}

/* A grandparent that is named needs a parent between, even one that is not. */
static bool
set_ancestors(linker_t *self, int32_t horse, GError **error)
{
    const char *const *names = self->entry->names.ancestors;
    for (int i = 0; i < HS_NUM_ANCESTORS; i++) {
        if (*names[i] == '\0') {
            continue;
        }
        if (i > HS_DAM && parents_of(self, horse)[i / 2 - 1] == HS_NO_PARENT) {
            int32_t unnamed = add_horse(self, "?");
            parents_of(self, horse)[i / 2 - 1] = unnamed;
        }
        int32_t child = i > HS_DAM ? parents_of(self, horse)[i / 2 - 1] : horse;
        if (!set_parent(self, child, i % 2, names[i], error)) {
            return false;
        }
    }
    return true;
}

static bool
find_depth(linker_t *self, int32_t horse, int descendants, GError **error)
{
    notes_t *notes = notes_of(self, horse);
    if (notes->depth < 0 || notes->depth + descendants > HS_MAX_PEDIGREE_DEPTH) {
        self->entry = notes->entry;
        if (notes->depth < 0 && self->entry != NULL && self->entry->shown_as != NULL) {
            return hs_fail(error, "'%s' is on record as its own ancestor, so the file is damaged.",
                           hs_excerpt(self->entry->shown_as).text);
        }
        return notes->depth < 0
                   ? hs_fail(error,
                             "'%s' is its own ancestor. If two horses share the name, tell "
                             "them apart.",
                             notes->name)
                   : hs_fail(error,
                             "The pedigree is more than %d generations deep, which is the limit.",
                             HS_MAX_PEDIGREE_DEPTH);
    }
    if (notes->depth > 0) {
        return true;
    }
    notes->depth = -1;
    int deepest = 0;
    for (int side = 0; side < 2; side++) {
        int32_t parent = parents_of(self, horse)[side];
        if (parent != HS_NO_PARENT && !find_depth(self, parent, descendants + 1, error)) {
            return false;
        }
        deepest = MAX(deepest, parent != HS_NO_PARENT ? notes_of(self, parent)->depth : 0);
    }
    notes->depth = deepest + 1;
    return true;
}

/* So that a placeholder which was taken for a horse is seen. */
static void
note_shared_parents(const linker_t *self, GPtrArray *findings)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const char *path = NULL;
    for (int32_t horse = 0; horse < (int32_t) self->notes->len; horse++) {
        const notes_t *notes = notes_of(self, horse);
        if (notes->offspring > 1) {
            path = path != NULL ? path : notes->entry->path;
            g_ptr_array_add(names, (char *) notes->name);
        }
    }
    if (names->len > 0) {
        g_autofree char *few = hs_few_text(names, FEW_NAMES);
        hs_findings_add(findings, HS_NOTE, "shared-parent", path,
                        "Founders are related through these parents, each taken as one horse: %s. "
                        "Leave a parent empty if it is not known.",
                        few);
    }
}

/* "Rook (IRE)" may be "Rook", but is not "Rook (USA)". */
static void
warn_of_near_names(const linker_t *self, GPtrArray *findings)
{
    for (int32_t horse = 0; horse < (int32_t) self->notes->len; horse++) {
        const notes_t *notes = notes_of(self, horse);
        const char *bracket = strpbrk(notes->name, "([");
        g_autofree char *stem =
            bracket != NULL ? g_strndup(notes->name, (size_t) (bracket - notes->name)) : NULL;
        int32_t other = stem != NULL ? find(self, stem) : -1;
        if (other >= 0 && other != horse &&
            notes->offspring + notes_of(self, other)->offspring > 0) {
            hs_findings_add(findings, HS_WARNING, "similar-names", notes->entry->path,
                            "'%s' and '%s' are taken as two horses. If they are one, write its "
                            "name one way.",
                            notes->name, notes_of(self, other)->name);
            return;
        }
    }
}

bool
hs_pedigree_link(hs_pedigree_t *self, GPtrArray *findings, GError **error)
{
    while (findings != NULL && self->doubts->len > 0) {
        g_ptr_array_add(findings, g_ptr_array_steal_index(self->doubts, 0));
    }
    if (!self->names_a_parent) {
        return true;
    }
    g_autoptr(GArray) notes = g_array_new(false, false, sizeof(notes_t));
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->horses = g_array_new(false, false, sizeof(hs_relative_t));
    self->horse_of = g_new(int32_t, self->entries->len);
    linker_t linker = { self->horses, notes, by_name, NULL };
    const hs_pedigree_entry_t *entries = (hs_pedigree_entry_t *) self->entries->data;
    for (size_t i = 0; i < self->entries->len; i++) {
        linker.entry = &entries[i];
        self->horse_of[i] = list_horse(&linker);
    }
    bool linked = true;
    for (size_t i = 0; linked && i < self->entries->len; i++) {
        linker.entry = &entries[i];
        linked = set_ancestors(&linker, self->horse_of[i], error);
    }
    for (size_t i = 0; linked && i < self->entries->len; i++) {
        linked = find_depth(&linker, self->horse_of[i], 0, error);
    }
    if (!linked) {
        g_autofree char *where = hs_pedigree_entry_where(linker.entry);
        g_prefix_error(error, "%s: ", where);
    } else {
        note_shared_parents(&linker, findings);
        warn_of_near_names(&linker, findings);
    }
    return linked;
}
