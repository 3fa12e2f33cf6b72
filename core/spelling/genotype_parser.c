#include "core/spelling/genotype_parser.h"

#include "core/spelling/phrase_spelling.h"
#include "core/spelling/word_spelling.h"

#define WORD_BREAKS " \t\r\n\f,;"
enum { MAX_CACHED = 100000, MAX_UNKNOWN_LISTED = 5, MAX_PHRASE_WORDS = 16 };

struct hs_genotype_parser {
    const hs_catalogue_t *catalogue;
    GPtrArray *findings;
    /* From a word or phrase to its array of hs_parsed_pair_t, for each attempt_t, outside and
     * inside the game's short form. One that needs the next word, such as "homozygous", maps to
     * NULL. */
    GHashTable *words[4];
    size_t num_cached;
    GHashTable *senses; /* from a variant's name to whether it has stood for the plain allele */
    GHashTable *unknown_keys;
    GString *unknown_list;
    GString *text, *phrase; /* scratch */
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

hs_genotype_parser_t *
hs_genotype_parser_new(const hs_catalogue_t *catalogue, GPtrArray *findings)
{
    hs_genotype_parser_t *self = g_new(hs_genotype_parser_t, 1);
    *self = (hs_genotype_parser_t){
        .catalogue = catalogue,
        .findings = findings,
        .senses = new_table(NULL),
        .unknown_keys = new_table(NULL),
        .unknown_list = g_string_new(NULL),
        .text = g_string_new(NULL),
        .phrase = g_string_new(NULL),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(self->words); i++) {
        self->words[i] = new_table(free_pairs);
    }
    return self;
}

void
hs_genotype_parser_free(hs_genotype_parser_t *self)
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
    for (size_t i = 0; i < G_N_ELEMENTS(self->words); i++) {
        g_hash_table_unref(self->words[i]);
    }
    g_hash_table_unref(self->senses);
    g_hash_table_unref(self->unknown_keys);
    g_string_free(self->unknown_list, true);
    g_string_free(self->text, true);
    g_string_free(self->phrase, true);
    g_free(self);
}

static void
note_unknown_gene(hs_genotype_parser_t *self, const char *key)
{
    if (g_hash_table_add(self->unknown_keys, g_strdup(key)) &&
        g_hash_table_size(self->unknown_keys) <= MAX_UNKNOWN_LISTED) {
        const char *near = hs_catalogue_near_miss(self->catalogue, key);
        g_string_append_printf(self->unknown_list, "%s'%s'", self->unknown_list->len ? ", " : "",
                               key);
        if (near != NULL) {
            g_string_append_printf(self->unknown_list, " (did you mean '%s'?)", near);
        }
    }
}

/* A source that writes CHCh for one copy cannot also mean two by ChCh. */
static bool
check_senses(hs_genotype_parser_t *self, const hs_parsed_pair_t *parsed, GError **error)
{
    bool plain = parsed->plain_name[0] != '\0';
    const char *name = plain ? parsed->plain_name : parsed->doubled_name;
    if (*name == '\0') {
        return true;
    }
    gpointer was_plain;
    if (!g_hash_table_lookup_extended(self->senses, name, NULL, &was_plain)) {
        g_hash_table_insert(self->senses, g_strdup(name), GINT_TO_POINTER(plain));
    } else if (GPOINTER_TO_INT(was_plain) != plain) {
        const char *absent = parsed->gene->alleles[parsed->gene->default_allele];
        return hs_fail(error,
                       "'%s' is ambiguous: beside its capital form it stands for the plain allele "
                       "of %s, yet in the game %s/%s is two copies of the variant. Write %s for "
                       "the plain allele.",
                       name, parsed->gene->key, name, name, absent);
    }
    return true;
}

static void
warn_of_other_sense(const hs_genotype_parser_t *self, const hs_gene_t *gene, const char *word)
{
    const hs_lab_name_t *row = NULL;
    while ((row = hs_gene_next_lab_name(gene, HS_LAB_CAUTION, row)) != NULL) {
        if (g_str_equal(word, row->name)) {
            hs_findings_add(self->findings, HS_WARNING, "doubtful-spelling", NULL,
                            "'%s' is read as the game means it. Some breeders write it for %s.",
                            word, row->meaning);
        }
    }
}

/* Leaves in the scratch text a copy with plain characters, and no spaces inside a pair. */
static char *
normalise(hs_genotype_parser_t *self, const char *text)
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
hs_parse_test_result(hs_genotype_parser_t *self, const hs_named_genes_t *genes, const char *text,
                     hs_parsed_pair_t *parsed, GError **error)
{
    const char *word = normalise(self, text);
    if (!hs_parse_annotated_result(genes, word, true, parsed, error)) {
        return false;
    }
    warn_of_other_sense(self, parsed->gene, word);
    return check_senses(self, parsed, error);
}

/* A word that fails by itself may be the start of a test's name, as "Lethal" is. */
typedef enum { AS_PHRASE_OR_WORD, AS_LAST_RESORT } attempt_t;

static bool
parse_uncached(hs_genotype_parser_t *self, const char *text, bool short_form, attempt_t attempt,
               GArray *pairs, GError **error)
{
    const hs_catalogue_t *catalogue = self->catalogue;
    const char *equals = strchr(text, '=');
    g_autofree char *key = equals != NULL ? g_strndup(text, (size_t) (equals - text)) : NULL;
    if (key != NULL && *key != '\0' && strchr(key, ' ') == NULL &&
        hs_catalogue_resolve(catalogue, key).count == 0) {
        note_unknown_gene(self, key);
        return true;
    }
    if (strpbrk(text, "=: ") != NULL) {
        return hs_parse_phrase(catalogue, text, pairs, error);
    }
    if (strchr(text, '-') != NULL && hs_parse_phrase(catalogue, text, pairs, NULL)) {
        return true;
    }
    bool stallion;
    if (hs_sex_word(text, &stallion)) {
        g_array_set_size(pairs, 1);
        return hs_parse_pair((hs_named_gene_t){ .gene = catalogue->sex }, text,
                             (hs_parsed_pair_t *) pairs->data, error);
    }
    if ((attempt == AS_PHRASE_OR_WORD && hs_opens_phrase(catalogue, text)) ||
        !hs_parse_word(catalogue, text, short_form, pairs, self->findings, error)) {
        return false;
    }
    if (!short_form) {
        warn_of_other_sense(self, g_array_index(pairs, hs_parsed_pair_t, 0).gene, text);
    }
    return true;
}

/* Sets `pairs` to NULL for a text that is not whole, which is an error only as a last resort. */
static bool
parse_cached(hs_genotype_parser_t *self, const char *text, bool short_form, attempt_t attempt,
             const GArray **pairs, GError **error)
{
    GHashTable *words = self->words[2 * attempt + short_form];
    gpointer known;
    if (g_hash_table_lookup_extended(words, text, NULL, &known)) {
        *pairs = known;
        return true;
    }
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(hs_parsed_pair_t));
    if (!parse_uncached(self, text, short_form, attempt, found,
                        attempt == AS_LAST_RESORT ? error : NULL)) {
        if (attempt == AS_LAST_RESORT) {
            return false;
        }
        g_clear_pointer(&found, g_array_unref);
    }
    for (size_t i = 0; found != NULL && i < found->len; i++) {
        if (!check_senses(self, &g_array_index(found, hs_parsed_pair_t, i), error)) {
            return false;
        }
    }
    *pairs = found;
    self->num_cached++;
    g_hash_table_insert(words, g_strdup(text), g_steal_pointer(&found));
    return true;
}

static bool
named_since(const hs_genotype_t *genotype, size_t first, const hs_gene_t *gene)
{
    for (size_t i = first; genotype->named[gene->index] && i < genotype->num_named; i++) {
        if (genotype->genes[i] == gene) {
            return true;
        }
    }
    return false;
}

static void
keep_unknown_gene(hs_genotype_t *genotype, const char *segment)
{
    const char *equals = strchr(segment, '=');
    if (equals != NULL && genotype->unknown_gene[0] == '\0' &&
        g_ascii_strcasecmp(equals, "=n/n") != 0) {
        g_autofree char *key = g_strndup(segment, (size_t) (equals - segment));
        hs_genotype_note_unknown(genotype, key);
    }
}

/* As in the game, a gene's last segment wins. */
static bool
read_code(hs_genotype_parser_t *self, char *code, hs_genotype_t *genotype, GError **error)
{
    size_t first = genotype->num_named;
    genotype->coded = true;
    while (code != NULL) {
        char *equals = strchr(code, '=');
        char *dash = equals != NULL ? strchr(equals, '-') : NULL;
        char *next = NULL;
        if (dash != NULL && strchr(dash, '=') != NULL) {
            *dash = '\0';
            next = dash + 1;
        }
        const GArray *pairs;
        if (!parse_cached(self, code, false, AS_LAST_RESORT, &pairs, error)) {
            return false;
        }
        if (pairs->len == 0) {
            keep_unknown_gene(genotype, code);
        } else {
            const hs_parsed_pair_t *parsed = &g_array_index(pairs, hs_parsed_pair_t, 0);
            genotype->whole |=
                parsed->gene == self->catalogue->sex && hs_key_prefix_length(code) > 0;
            if (named_since(genotype, first, parsed->gene)) {
                memcpy(genotype->alleles[parsed->gene->index], parsed->alleles, 2);
            } else if (!hs_genotype_add_all(genotype, (hs_parsed_pair_t *) pairs->data, pairs->len,
                                            error)) {
                return false;
            }
        }
        code = next;
    }
    return true;
}

/* Whether the next word may belong to a phrase that is already whole: as more of the name after
 * "homozygous", or as the "(carrier)" that a lab prints after a pair. */
static bool
may_extend(const char *first, const char *gap, const char *next, size_t length)
{
    if (hs_is_dose_word(first)) {
        return strcspn(next, "/=:") >= length;
    }
    return gap + strspn(gap, " \t") == next &&
           (*next == '(' || strchr(",;\r\n", next[length]) != NULL);
}

/* Takes words from `rest` until they make a test and its result. */
static bool
read_phrase(hs_genotype_parser_t *self, const char *word, bool short_form, char **rest,
            const GArray **pairs, GError **error)
{
    GString *phrase = g_string_assign(self->phrase, word);
    char *next = *rest;
    for (int i = 0; i < MAX_PHRASE_WORDS && *(next += strspn(next, WORD_BREAKS)) != '\0'; i++) {
        size_t length = strcspn(next, WORD_BREAKS);
        if (*pairs != NULL && !may_extend(word, *rest, next, length)) {
            break;
        }
        g_string_append_len(g_string_append_c(phrase, ' '), next, (gssize) length);
        next += length;
        const GArray *longer;
        if (!parse_cached(self, phrase->str, false, AS_PHRASE_OR_WORD, &longer, error)) {
            return false;
        }
        /* "Cream N/Cr" must not become the name of the pair after it. */
        if (longer != NULL && (*pairs == NULL || hs_is_dose_word(word) ||
                               hs_is_dose_word(phrase->str + phrase->len - length))) {
            *pairs = longer;
            *rest = next;
        }
    }
    if (*pairs != NULL) {
        return true;
    }
    /* "CA" is a test's name, and a pair too. */
    g_autoptr(GError) as_word = NULL;
    if (parse_cached(self, word, short_form, AS_LAST_RESORT, pairs, &as_word)) {
        return true;
    }
    if (error != NULL && !hs_explain_phrase(self->catalogue, phrase->str, error)) {
        g_propagate_error(error, g_steal_pointer(&as_word));
    }
    return false;
}

/* One of WORD_BREAKS; on short words this is quicker than strspn. */
static bool
is_break(char letter)
{
    return g_ascii_isspace(letter) || letter == ',' || letter == ';';
}

/* As strtok_r, but `rest` may be moved on between calls. */
static char *
next_word(char **rest)
{
    char *word = *rest;
    while (is_break(*word)) {
        word++;
    }
    char *end = word;
    while (*end != '\0' && !is_break(*end)) {
        end++;
    }
    *rest = end + (*end != '\0');
    *end = '\0';
    return *word != '\0' ? word : NULL;
}

bool
hs_parse_horse(hs_genotype_parser_t *self, const char *text, hs_genotype_t *genotype,
               GError **error)
{
    if (self->num_cached >= MAX_CACHED) {
        for (size_t i = 0; i < G_N_ELEMENTS(self->words); i++) {
            g_hash_table_remove_all(self->words[i]);
        }
        self->num_cached = 0;
    }
    bool short_form = false;
    char *rest = normalise(self, text);
    for (char *word; (word = next_word(&rest)) != NULL;) {
        const char *divider = strpbrk(word, "=:");
        if (divider != NULL && strchr(divider, '=') != NULL) {
            if (!read_code(self, word, genotype, error)) {
                return false;
            }
            continue;
        }
        const GArray *pairs;
        if (!parse_cached(self, word, short_form, AS_PHRASE_OR_WORD, &pairs, error)) {
            return false;
        }
        /* The game runs extension and agouti together. */
        bool opens_short_form = pairs != NULL && pairs->len == 2 && strlen(word) == 4;
        if (((pairs == NULL || divider != NULL) &&
             !read_phrase(self, word, short_form, &rest, &pairs, error)) ||
            !hs_genotype_add_all(genotype, (hs_parsed_pair_t *) pairs->data, pairs->len, error)) {
            return false;
        }
        short_form |= opens_short_form;
    }
    genotype->short_form |= short_form;
    return true;
}

bool
hs_genotype_parse(hs_genotype_t *self, const hs_catalogue_t *catalogue, const char *text,
                  GPtrArray *findings, GError **error)
{
    *self = (hs_genotype_t){ 0 };
    if (!g_utf8_validate(text, -1, NULL)) {
        return hs_fail(error, "The horse is not UTF-8 text. Type it again, as in Ee Aa nCr.");
    }
    g_autoptr(hs_genotype_parser_t) parser = hs_genotype_parser_new(catalogue, findings);
    return hs_parse_horse(parser, text, self, error) &&
           hs_genotype_infer_sex(self, catalogue, error);
}
