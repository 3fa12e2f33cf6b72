#include "core/spelling/speller.h"

#include "core/spelling/word_spelling.h"

#define WORD_BREAKS " \t\r\n,;"
enum { MAX_REMEMBERED = 100000, MAX_UNKNOWN_LISTED = 5 };

struct hs_speller {
    const hs_catalogue_t *catalogue;
    GPtrArray *findings;
    /* From a word to its array of hs_spelt_t, outside and inside the game's short form. A word that
     * needs the next one, such as "homozygous", maps to NULL. */
    GHashTable *words[2];
    GHashTable *plain_names, *doubled_names;
    GHashTable *unknown_keys;
    GString *unknown_list;
    GString *text; /* scratch */
};

static void
free_pairs(gpointer pairs)
{
    if (pairs != NULL) {
        g_array_unref(pairs);
    }
}

static GHashTable *
new_table(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

hs_speller_t *
hs_speller_new(const hs_catalogue_t *catalogue, GPtrArray *findings)
{
    hs_speller_t *self = g_new(hs_speller_t, 1);
    *self = (hs_speller_t){
        .catalogue = catalogue,
        .findings = findings,
        .words = { new_table(free_pairs), new_table(free_pairs) },
        .plain_names = new_table(NULL),
        .doubled_names = new_table(NULL),
        .unknown_keys = new_table(NULL),
        .unknown_list = g_string_new(NULL),
        .text = g_string_new(NULL),
    };
    return self;
}

void
hs_speller_free(hs_speller_t *self)
{
    unsigned unknown = g_hash_table_size(self->unknown_keys);
    if (unknown > MAX_UNKNOWN_LISTED) {
        g_string_append_printf(self->unknown_list, " and %u more", unknown - MAX_UNKNOWN_LISTED);
    }
    if (unknown > 0) {
        hs_findings_add(self->findings, HS_WARNING, "unknown-gene", NULL,
                        "Left out, as herdsim does not know the gene: %s. --genes loads the "
                        "game's gene files.",
                        self->unknown_list->str);
    }
    g_hash_table_unref(self->words[0]);
    g_hash_table_unref(self->words[1]);
    g_hash_table_unref(self->plain_names);
    g_hash_table_unref(self->doubled_names);
    g_hash_table_unref(self->unknown_keys);
    g_string_free(self->unknown_list, true);
    g_string_free(self->text, true);
    g_free(self);
}

static void
note_unknown_gene(hs_speller_t *self, const char *key)
{
    if (!g_hash_table_add(self->unknown_keys, g_strdup(key))) {
        return;
    }
    const char *near = hs_catalogue_near_miss(self->catalogue, key);
    if (g_hash_table_size(self->unknown_keys) <= MAX_UNKNOWN_LISTED) {
        g_string_append_printf(self->unknown_list, "%s'%s'", self->unknown_list->len ? ", " : "",
                               key);
        if (near != NULL) {
            g_string_append_printf(self->unknown_list, " (did you mean '%s'?)", near);
        }
    }
}

/* A source that writes CHCh for one copy cannot also mean two by ChCh. */
static bool
check_senses(hs_speller_t *self, const hs_spelt_t *spelt, GError **error)
{
    bool plain = spelt->plain_name[0] != '\0';
    const char *name = plain ? spelt->plain_name : spelt->doubled_name;
    if (*name == '\0') {
        return true;
    }
    g_hash_table_add(plain ? self->plain_names : self->doubled_names, g_strdup(name));
    if (g_hash_table_contains(plain ? self->doubled_names : self->plain_names, name)) {
        const char *absent = spelt->gene->alleles[spelt->gene->default_allele];
        return hs_fail(error,
                       "'%s' is ambiguous: beside its capital form it stands for the plain allele "
                       "of %s, yet in the game %s/%s is two copies of the variant. Write %s for "
                       "the plain allele.",
                       name, spelt->gene->key, name, name, absent);
    }
    return true;
}

static void
warn_of_other_sense(const hs_speller_t *self, const hs_gene_t *gene, const char *word)
{
    const hs_alias_t *row = NULL;
    while ((row = hs_alias_next(gene, HS_ALIAS_CAUTION, row)) != NULL) {
        if (g_str_equal(word, row->name)) {
            hs_findings_add(self->findings, HS_WARNING, "doubtful-spelling", NULL,
                            "'%s' is read as the game means it. Some breeders write it for %s.",
                            word, row->meaning);
        }
    }
}

/* Leaves in the scratch text a copy with plain characters, and no spaces inside a pair. */
static char *
tidy(hs_speller_t *self, const char *text)
{
    /* This flattens superscripts and turns unusual spaces into plain ones. */
    g_autofree char *plain =
        g_str_is_ascii(text) ? NULL : g_utf8_normalize(text, -1, G_NORMALIZE_ALL_COMPOSE);
    char *out = g_string_assign(self->text, plain != NULL ? plain : text)->str;
    const char *in = out + strspn(out, " ");
    if (strpbrk(out, " ^") == NULL) {
        return out;
    }
    while (*in != '\0') {
        if (*in == ' ') {
            in += strspn(in, " ");
            if (strchr("/|=:", *in) == NULL &&
                (out == self->text->str || strchr("/|=:", out[-1]) == NULL)) {
                *out++ = ' ';
            }
        } else if (*in++ != '^') {
            *out++ = in[-1];
        }
    }
    *out = '\0';
    return self->text->str;
}

bool
hs_speller_pair(hs_speller_t *self, hs_subject_t subject, const char *text, hs_spelt_t *spelt,
                GError **error)
{
    char *word = tidy(self, text);
    /* Some labs put a space where others put the slash. */
    char *space = strchr(word, ' ');
    if (space != NULL) {
        *space = '/';
        if (hs_spell_pair(subject, word, spelt, NULL)) {
            return check_senses(self, spelt, error);
        }
        *space = ' ';
    }
    if (!hs_spell_pair(subject, word, spelt, error)) {
        return false;
    }
    warn_of_other_sense(self, subject.gene, word);
    return check_senses(self, spelt, error);
}

/* Reads "agouti=A/a", "agouti:A/a", "agouti A/a" or "homozygous agouti". */
static bool
spell_named(hs_speller_t *self, const char *word, const char *divider, GArray *pairs,
            GError **error)
{
    g_autofree char *first = g_strndup(word, (size_t) (divider - word));
    bool dose_first = hs_is_dose_word(first);
    const char *name = dose_first ? divider + 1 : first;
    hs_subject_t subject = hs_subject_find(self->catalogue, name);
    if (subject.gene == NULL && *divider == '=' && *name != '\0') {
        note_unknown_gene(self, name);
        return true;
    }
    if (subject.gene == NULL) {
        subject = (hs_subject_t){ hs_catalogue_require(self->catalogue, name, error), -1, false };
    }
    hs_spelt_t spelt;
    if (subject.gene == NULL ||
        !hs_spell_pair(subject, dose_first ? first : divider + 1, &spelt, error)) {
        return false;
    }
    g_array_append_val(pairs, spelt);
    return true;
}

/* "A_" is a pair whatever a gene is called, and "LP" an allele. */
static bool
opens_phrase(const hs_catalogue_t *catalogue, const char *word)
{
    if (strpbrk(word, "/?") != NULL || word[0] == '_' || g_str_has_suffix(word, "_")) {
        return false;
    }
    const hs_gene_t *gene = hs_subject_find(catalogue, word).gene;
    return hs_is_dose_word(word) ||
           (gene != NULL && (hs_spell_allele(gene, word) < 0 || g_str_equal(word, gene->key)));
}

/* Sets `pairs` to NULL for a word that needs the next one. */
static bool
spell_new(hs_speller_t *self, const char *word, bool short_form, GArray **pairs, GError **error)
{
    const hs_catalogue_t *catalogue = self->catalogue;
    const char *divider = strpbrk(word, "= ");
    divider = divider != NULL ? divider : strrchr(word, ':');
    bool stallion;
    if (divider != NULL) {
        return spell_named(self, word, divider, *pairs, error);
    }
    if (hs_sex_word(word, &stallion)) {
        g_array_set_size(*pairs, 1);
        return hs_spell_pair((hs_subject_t){ catalogue->sex, -1, false }, word,
                             (hs_spelt_t *) (*pairs)->data, error);
    }
    if (opens_phrase(catalogue, word)) {
        g_clear_pointer(pairs, g_array_unref);
        return true;
    }
    if (!hs_spell_word(catalogue, word, short_form, *pairs, self->findings, error)) {
        return false;
    }
    if (!short_form) {
        warn_of_other_sense(self, g_array_index(*pairs, hs_spelt_t, 0).gene, word);
    }
    return true;
}

static bool
spell(hs_speller_t *self, const char *word, bool short_form, const GArray **pairs, GError **error)
{
    GHashTable *words = self->words[short_form];
    gpointer known;
    if (g_hash_table_lookup_extended(words, word, NULL, &known)) {
        *pairs = known;
        return true;
    }
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(hs_spelt_t));
    if (!spell_new(self, word, short_form, &found, error)) {
        return false;
    }
    for (size_t i = 0; found != NULL && i < found->len; i++) {
        if (!check_senses(self, &g_array_index(found, hs_spelt_t, i), error)) {
            return false;
        }
    }
    if (g_hash_table_size(words) >= MAX_REMEMBERED) {
        g_hash_table_remove_all(words);
    }
    *pairs = found;
    g_hash_table_insert(words, g_strdup(word), g_steal_pointer(&found));
    return true;
}

static bool
named_since(const hs_reading_t *reading, size_t first, const hs_gene_t *gene)
{
    for (size_t i = first; reading->named[gene->index] && i < reading->num_named; i++) {
        if (reading->genes[i] == gene) {
            return true;
        }
    }
    return false;
}

static void
keep_unknown_gene(hs_reading_t *reading, const char *segment)
{
    const char *equals = strchr(segment, '=');
    if (equals != NULL && reading->unknown_gene[0] == '\0' &&
        g_ascii_strcasecmp(equals, "=n/n") != 0) {
        segment += g_str_has_prefix(segment, HS_GAME_PREFIX) ? strlen(HS_GAME_PREFIX) : 0;
        g_autofree char *key = g_strndup(segment, (size_t) (equals - segment));
        g_utf8_strncpy(reading->unknown_gene, key, sizeof(reading->unknown_gene) / 4 - 1);
    }
}

/* As in the game, a gene's last segment wins. */
static bool
read_code(hs_speller_t *self, char *code, hs_reading_t *reading, GError **error)
{
    size_t first = reading->num_named;
    reading->coded = true;
    while (code != NULL) {
        char *equals = strchr(code, '=');
        char *dash = equals != NULL ? strchr(equals, '-') : NULL;
        if (dash != NULL && strchr(dash, '=') != NULL) {
            *dash = '\0';
        } else {
            dash = NULL;
        }
        const GArray *pairs;
        if (!spell(self, code, false, &pairs, error)) {
            return false;
        }
        if (pairs != NULL && pairs->len == 0) {
            keep_unknown_gene(reading, code);
        } else if (pairs != NULL) {
            const hs_spelt_t *spelt = &g_array_index(pairs, hs_spelt_t, 0);
            reading->whole |=
                spelt->gene == self->catalogue->sex && g_str_has_prefix(code, HS_GAME_PREFIX);
            if (named_since(reading, first, spelt->gene)) {
                memcpy(reading->alleles[spelt->gene->index], spelt->alleles, 2);
            } else if (!hs_reading_add(reading, spelt, error)) {
                return false;
            }
        }
        code = dash != NULL ? dash + 1 : NULL;
    }
    return true;
}

static bool
spell_phrase(hs_speller_t *self, const char *word, char **rest, const GArray **pairs,
             GError **error)
{
    const char *next = strtok_r(NULL, WORD_BREAKS, rest);
    if (next != NULL && g_ascii_strcasecmp(next, "for") == 0) {
        next = strtok_r(NULL, WORD_BREAKS, rest);
    }
    if (next == NULL && hs_is_dose_word(word)) {
        return hs_fail(error,
                       "'%s' does not say which gene it is about. Write '%s tobiano' or the like.",
                       word, word);
    }
    if (next == NULL) {
        return hs_fail(error,
                       "'%s' does not say how many copies. Write its pair after it, or "
                       "'heterozygous %s' or 'homozygous %s'.",
                       word, word, word);
    }
    g_autofree char *phrase = g_strconcat(word, " ", next, NULL);
    return spell(self, phrase, false, pairs, error);
}

bool
hs_speller_horse(hs_speller_t *self, const char *text, hs_reading_t *reading, GError **error)
{
    bool short_form = false;
    char *rest;
    for (char *word = strtok_r(tidy(self, text), WORD_BREAKS, &rest); word != NULL;
         word = strtok_r(NULL, WORD_BREAKS, &rest)) {
        if (strchr(word, '=') != NULL) {
            if (!read_code(self, word, reading, error)) {
                return false;
            }
            continue;
        }
        const GArray *pairs;
        if (!spell(self, word, short_form, &pairs, error) ||
            (pairs == NULL && !spell_phrase(self, word, &rest, &pairs, error))) {
            return false;
        }
        for (size_t i = 0; pairs != NULL && i < pairs->len; i++) {
            if (!hs_reading_add(reading, &g_array_index(pairs, hs_spelt_t, i), error)) {
                return false;
            }
        }
        /* The game runs extension and agouti together. */
        short_form |= pairs != NULL && pairs->len == 2 && strlen(word) == 4;
    }
    reading->short_form |= short_form;
    return true;
}
