#include "core/spelling/description.h"

#include "core/spelling/genotype_parser.h"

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

/* With the look before `at` and the genotype from there on, or the other way round. */
static bool
parse_halves(hs_description_t *self, const hs_catalogue_t *catalogue, const char *text, size_t at,
             bool look_first, GPtrArray *findings, GError **error)
{
    g_autofree char *before = g_strndup(text, at);
    const char *after = text + at + strspn(text + at, SEPARATORS);
    const char *pairs = look_first ? after : before;
    if (!hs_description_read_look(self, catalogue, look_first ? before : after, NULL)) {
        return false;
    }
    self->genotype = (hs_genotype_t){ 0 };
    if (*pairs == '\0' || hs_genotype_parse(&self->genotype, catalogue, pairs, findings, error)) {
        return true;
    }
    hs_description_clear(self);
    return false;
}

/* Whether it was meant as a look: it has no mark of an allele, and a word too long for a pair. */
static bool
is_all_words(const char *text)
{
    return g_regex_match_simple("^[\\s,;()'-]*(\\pL\\p{Ll}*\\b[\\s,;()'-]*)+$", text, 0, 0) &&
           g_regex_match_simple("\\pL{5}", text, 0, 0);
}

/* The longest look is taken, but a comma comes first: "bay, silver z/z" is no silver bay. Returns
 * false without an error if no part of the text is a look. */
static bool
parse_with_look(hs_description_t *self, const hs_catalogue_t *catalogue, const char *text,
                GPtrArray *findings, GError **error)
{
    size_t length = strlen(text);
    for (int pass = 0; pass < 4; pass++) {
        const char *marks = pass % 2 == 0 ? ",;" : " ";
        bool look_first = pass < 2;
        for (size_t look = MIN(length, LONGEST_HALF); look > 0; look--) {
            size_t at = look_first ? look : length - look;
            g_autoptr(GError) cause = NULL;
            if (at > 0 && strchr(marks, text[at]) != NULL &&
                parse_halves(self, catalogue, text, at, look_first, findings, &cause)) {
                g_clear_error(error);
                return true;
            }
            if (cause != NULL && *error == NULL) {
                *error = g_steal_pointer(&cause);
            }
        }
    }
    return false;
}

bool
hs_description_parse(hs_description_t *self, const hs_catalogue_t *catalogue, const char *text,
                     GPtrArray *findings, GError **error)
{
    /* Labs call two genes "black" and "bay", so "black Ee" is one pair and "black, Ee" a look. */
    g_autofree char *first = g_ascii_strdown(text, (gssize) strcspn(text, SEPARATORS));
    bool based = hs_class_outcome(&catalogue->base, first) != NULL;
    g_autoptr(GError) as_pairs = NULL, as_both = NULL;
    if (based && text[strlen(first)] == ',' &&
        parse_with_look(self, catalogue, text, findings, &as_both)) {
        return true;
    }
    if (hs_genotype_parse(&self->genotype, catalogue, text, findings, &as_pairs)) {
        if (based) {
            hs_findings_add(findings, HS_WARNING, "gene-or-look", NULL,
                            "'%s' is read as a test's name, before its result. For the horse's "
                            "colour, put a comma after it.",
                            first);
        }
        return true;
    }
    bool valid = g_utf8_validate(text, -1, NULL);
    if (valid && parse_with_look(self, catalogue, text, findings, &as_both)) {
        return true;
    }
    bool in_words = valid && strlen(text) <= HS_LONGEST_LOOK && is_all_words(text);
    g_autoptr(GError) as_look = NULL;
    if (valid && hs_description_read_look(self, catalogue, text, &as_look)) {
        self->genotype = (hs_genotype_t){ 0 };
        return true;
    }
    g_propagate_error(error, g_error_copy(in_words          ? as_look
                                          : as_both != NULL ? as_both
                                                            : as_pairs));
    return false;
}

char *
hs_description_text(const hs_description_t *self, const hs_catalogue_t *catalogue)
{
    g_autofree char *pairs = hs_genotype_text(&self->genotype, catalogue);
    return self->look == NULL              ? g_steal_pointer(&pairs)
           : self->genotype.num_named == 0 ? g_strdup(self->look_name)
                                           : g_strdup_printf("%s; %s", self->look_name, pairs);
}
