/* The grammar of selectors: terms joined by and, or, not and brackets. */
#include "core/catalogue/selector.h"

#include "core/catalogue/lookup.h"
#include "core/catalogue/names.h"
#include "core/catalogue/selector_term.h"
#include "core/text/words.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    char **next; /* the words not yet read; NULL-ended */
    GPtrArray *notes;
    GError **error;
    bool judges_whole_horse;
} parser_t;

/* A part of a selector. `joint` is the word at the top of its echo, or NULL for a term. */
typedef struct {
    hs_rule_t *rule;
    GString *echo;
    const char *joint;
} part_t;

static void
part_clear(part_t *self)
{
    hs_rule_unref(self->rule);
    if (self->echo != NULL) {
        g_string_free(self->echo, true);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(part_t, part_clear)

/* Brackets are words of their own, and spaces beside a / are dropped. */
static char **
split_words(const char *text)
{
    GPtrArray *words = g_ptr_array_new();
    bool joins = false;
    for (const char *start = text + strspn(text, " \t\r\n"); *start != '\0';) {
        size_t length = strcspn(start, " \t\r\n()");
        bool bracket = length == 0;
        char *word = g_strndup(start, bracket ? 1 : length);
        start += strlen(word);
        start += strspn(start, " \t\r\n");
        if (!bracket && words->len > 0 && (joins || word[0] == '/')) {
            g_autofree char *before = g_ptr_array_steal_index(words, words->len - 1);
            g_autofree char *after = word;
            word = g_strconcat(before, after, NULL);
        }
        joins = g_str_has_suffix(word, "/");
        g_ptr_array_add(words, word);
    }
    g_ptr_array_add(words, NULL);
    return (char **) g_ptr_array_free(words, false);
}

static bool
is_word(const char *word, const char *keyword)
{
    return word != NULL && g_ascii_strcasecmp(word, keyword) == 0;
}

static bool
accept(parser_t *self, const char *keyword)
{
    bool found = is_word(*self->next, keyword);
    self->next += found;
    return found;
}

static bool
ends_term(const char *word)
{
    return word == NULL || is_word(word, "and") || is_word(word, "or") || is_word(word, "(") ||
           is_word(word, ")");
}

static bool
parse_term(parser_t *self, bool negated, part_t *part)
{
    if (ends_term(*self->next)) {
        g_autofree char *place = *self->next != NULL ? g_strdup_printf("before '%s'", *self->next)
                                                     : g_strdup("at the end");
        return hs_fail(self->error, "A condition such as 'agouti has A' is missing %s.", place);
    }
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    while (!ends_term(*self->next)) {
        const char *word = *self->next;
        if (words->len > 3 &&
            (is_word(word, "is") || is_word(word, "has") || is_word(word, "shows"))) {
            return hs_fail(self->error, "Put 'and' or 'or' before '%s'.", self->next[-1]);
        }
        g_ptr_array_add(words, *self->next++);
    }
    g_ptr_array_add(words, NULL);
    part->echo = g_string_new(NULL);
    part->rule = hs_selector_term(self->catalogue, (char **) words->pdata, negated, part->echo,
                                  self->notes, self->error);
    self->judges_whole_horse |=
        part->rule != NULL && hs_term_judges_whole_horse(self->catalogue, words->pdata[0]);
    return part->rule != NULL;
}

static bool parse_list(parser_t *self, bool any, bool negated, int depth, part_t *part);

/* A `not` is carried down to the terms, so that the echo reads as a sentence. */
static bool
parse_factor(parser_t *self, bool negated, int depth, part_t *part)
{
    if (depth > HS_MAX_NESTING) {
        return hs_fail(self->error, "It is nested more than %d deep, which is the limit.",
                       HS_MAX_NESTING);
    }
    if (accept(self, "not")) {
        return parse_factor(self, !negated, depth + 1, part);
    }
    if (!accept(self, "(")) {
        return parse_term(self, negated, part);
    }
    return parse_list(self, true, negated, depth + 1, part) &&
           (accept(self, ")") || hs_fail(self->error, "A '(' is never closed. Add a ')'."));
}

static void
bracket_unless(part_t *part, const char *joint)
{
    if (part->joint != NULL && strcmp(part->joint, joint) != 0) {
        g_string_append_c(g_string_prepend_c(part->echo, '('), ')');
    }
    part->joint = joint;
}

static bool
parse_item(parser_t *self, bool any, bool negated, int depth, part_t *part)
{
    return any ? parse_list(self, false, negated, depth, part)
               : parse_factor(self, negated, depth, part);
}

/* Items joined by `or` if `any`, else by `and`. */
static bool
parse_list(parser_t *self, bool any, bool negated, int depth, part_t *part)
{
    if (!parse_item(self, any, negated, depth, part)) {
        return false;
    }
    bool either = any != negated;
    const char *joint = either ? "or" : "and";
    while (accept(self, any ? "or" : "and")) {
        g_auto(part_t) item = { 0 };
        if (!parse_item(self, any, negated, depth, &item)) {
            return false;
        }
        bracket_unless(part, joint);
        bracket_unless(&item, joint);
        g_string_append_printf(part->echo, " %s %s", joint, item.echo->str);
        part->rule = (either ? hs_rule_or : hs_rule_and)(part->rule, g_steal_pointer(&item.rule));
    }
    return !any || *self->next == NULL || is_word(*self->next, ")") ||
           hs_fail(self->error, "Put 'and' or 'or' before '%s'.", *self->next);
}

hs_selector_t *
hs_selector_parse(const hs_catalogue_t *catalogue, const char *text, GError **error)
{
    if (strlen(text) > HS_MAX_SELECTOR_BYTES) {
        return hs_fail_null(error, "The selector is longer than %d bytes, which is the limit.",
                            HS_MAX_SELECTOR_BYTES);
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) words = split_words(valid);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    parser_t parser = { catalogue, words, notes, error, false };
    g_auto(part_t) whole = { 0 };
    if (!parse_list(&parser, true, false, 0, &whole) ||
        !(*parser.next == NULL || hs_fail(error, "A ')' has no '(' before it."))) {
        g_prefix_error(error, "In the selector '%s': ", hs_excerpt(valid).text);
        return NULL;
    }
    hs_selector_t *self = g_new(hs_selector_t, 1);
    *self = (hs_selector_t){ g_strdup(text), g_strdup(whole.echo->str), g_steal_pointer(&notes),
                             hs_rule_ref(whole.rule), parser.judges_whole_horse };
    return self;
}

void
hs_selector_free(hs_selector_t *self)
{
    if (self == NULL) {
        return;
    }
    g_free(self->text);
    g_free(self->words);
    g_ptr_array_unref(self->notes);
    hs_rule_unref(self->rule);
    g_free(self);
}

bool
hs_parse_gene_allele(const hs_catalogue_t *catalogue, const char *text, const hs_gene_t **gene,
                     hs_allele_t *allele, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(text, ":", 2);
    if (g_strv_length(sides) != 2) {
        hs_named_genes_t found = hs_catalogue_resolve(catalogue, text);
        if (found.count > 0) {
            const hs_gene_t *meant = found.of[0].gene;
            return hs_fail(error,
                           "'%s' should be a gene and one of its alleles. Did you mean %s:%s?",
                           text, meant->key, meant->alleles[MAX(found.of[0].variant, 0)]);
        }
        return hs_fail(error, "'%s' should be a gene and one of its alleles, such as agouti:A.",
                       text);
    }
    *gene = hs_catalogue_require(catalogue, g_strstrip(sides[0]), error);
    return *gene != NULL && hs_gene_require_allele(*gene, g_strstrip(sides[1]), allele, error);
}
