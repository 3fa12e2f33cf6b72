#include "core/spelling/description.h"

#include "core/spelling/genotype_parser.h"
#include "core/spelling/phrase_spelling.h"

#define SEPARATORS " ,;"

/* Each place to split is tried, so a look beside a genotype has fewer letters than one alone. */
enum { LONGEST_HALF = 400 };

void
hs_description_clear(hs_description_t *self)
{
    g_clear_pointer(&self->look, hs_rule_unref);
    g_clear_pointer(&self->look_name, g_free);
}

bool
hs_description_is_partial(const hs_genotype_t *genotype, const hs_rule_t *look, bool stallion)
{
    bool hides = false;
    for (size_t i = 0; i < genotype->num_named; i++) {
        hides |= hs_genotype_hides(genotype, genotype->genes[i], stallion);
    }
    return hides || look != NULL;
}

/* A description's text, parted into its opening word for the sex, or "", and the rest. */
typedef struct {
    const hs_catalogue_t *catalogue;
    const char *sex, *rest;
    GPtrArray *findings;
} reader_t;

/* With the look before `at` and the genotype from there on, or the other way round. Sets the error
 * only if the look can be read. */
static bool
parse_halves(hs_description_t *self, const reader_t *reader, size_t at, bool look_first,
             GError **error)
{
    g_autofree char *before = g_strndup(reader->rest, at);
    const char *after = reader->rest + at;
    if (!hs_description_read_look(self, reader->catalogue, look_first ? before : after, NULL)) {
        return false;
    }
    g_autofree char *pairs = g_strjoin(" ", reader->sex, look_first ? after : before, NULL);
    /* In "Splashed White positive", the last word is that test's result. */
    if (hs_is_dose_word(g_strstrip(pairs))) {
        hs_description_clear(self);
        return false;
    }
    if (hs_genotype_parse(&self->genotype, reader->catalogue, pairs, reader->findings, error)) {
        return true;
    }
    hs_description_clear(self);
    return false;
}

/* The longest look is taken, but a comma comes first: "bay, silver z/z" is no silver bay. Returns
 * false without an error if no part of the text is a look. */
static bool
parse_with_look(hs_description_t *self, const reader_t *reader, GError **error)
{
    size_t length = strlen(reader->rest);
    if (parse_halves(self, reader, length, true, NULL)) {
        return true;
    }
    for (int pass = 0; pass < 4; pass++) {
        const char *marks = pass % 2 == 0 ? ",;" : " ";
        bool look_first = pass < 2;
        for (size_t look = MIN(length, LONGEST_HALF); look > 0; look--) {
            size_t at = look_first ? look : length - look;
            if (at > 0 && at < length && strchr(marks, reader->rest[at]) != NULL &&
                parse_halves(self, reader, at, look_first, *error == NULL ? error : NULL)) {
                return true;
            }
        }
    }
    return false;
}

/* Whether it was meant as a look: plain words, none like a pair or a test's result. */
static bool
is_plain_words(const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, SEPARATORS "()-'", -1);
    bool any_long = false;
    for (char **word = words; *word != NULL; word++) {
        if (!g_regex_match_simple("^(\\pL\\p{Ll}{2,}|a|or|s|)$", *word, 0, 0) ||
            hs_is_dose_word(*word)) {
            return false;
        }
        any_long |= strlen(*word) > 3;
    }
    return any_long;
}

/* Labs name tests "black" and "bay", so "black Ee" is one pair. */
static void
warn_of_colour_as_test(const reader_t *reader)
{
    g_autofree char *first =
        g_ascii_strdown(reader->rest, (gssize) strcspn(reader->rest, SEPARATORS));
    if (hs_class_outcome(&reader->catalogue->base, first) != NULL) {
        hs_findings_add(reader->findings, HS_WARNING, "gene-or-look", NULL,
                        "'%s' is read as a test's name, before its result. If it is the horse's "
                        "colour, put it last.",
                        first);
    }
}

bool
hs_description_parse(hs_description_t *self, const hs_catalogue_t *catalogue, const char *text,
                     GPtrArray *findings, GError **error)
{
    const char *start = text + strspn(text, SEPARATORS);
    g_autofree char *first = g_strndup(start, strcspn(start, SEPARATORS));
    bool stallion;
    const char *sex = hs_sex_word(first, &stallion) ? first : "";
    start += strlen(sex);
    const reader_t reader = { catalogue, sex, start + strspn(start, SEPARATORS), findings };
    g_autoptr(GError) as_pairs = NULL, as_both = NULL;
    if (hs_genotype_parse(&self->genotype, catalogue, text, findings, &as_pairs)) {
        warn_of_colour_as_test(&reader);
        return true;
    }
    if (g_utf8_validate(text, -1, NULL)) {
        if (parse_with_look(self, &reader, &as_both)) {
            return true;
        }
        if (is_plain_words(reader.rest) &&
            !hs_description_read_look(self, catalogue, reader.rest, error)) {
            return false;
        }
    }
    g_propagate_error(error, g_error_copy(as_both != NULL ? as_both : as_pairs));
    return false;
}

char *
hs_description_text(const hs_description_t *self, const hs_catalogue_t *catalogue)
{
    g_autofree char *pairs = hs_genotype_text(&self->genotype, catalogue);
    return self->look == NULL              ? g_steal_pointer(&pairs)
           : self->genotype.num_named == 0 ? g_strdup(self->look_name)
                                           : g_strdup_printf("%s; %s", pairs, self->look_name);
}
