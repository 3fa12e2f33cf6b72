#include "core/spelling/phrase_spelling.h"

#include "core/catalogue/lookup.h"

#define DIVIDERS " :="

static unsigned
count_plain(const hs_parsed_pair_t *parsed)
{
    hs_allele_t plain = parsed->gene->default_allele;
    return (parsed->alleles[0] == plain) + (parsed->alleles[1] == plain);
}

/* A pair and a word such as "carrier", in either order, which must not contradict it. */
static bool
read_pair_and_dose(const hs_named_genes_t *genes, const char *first, const char *second,
                   hs_parsed_pair_t *parsed)
{
    bool dose_first = hs_is_dose_word(first);
    if (dose_first == hs_is_dose_word(second) ||
        !hs_parse_result(genes, dose_first ? second : first, parsed, NULL)) {
        return false;
    }
    if (genes->count > 1) {
        return true;
    }
    const char *word = dose_first ? first : second;
    bool homozygous = hs_among_names(word, HS_NAMES("homozygous"));
    if (homozygous || hs_among_names(word, HS_NAMES("heterozygous"))) {
        return homozygous == (parsed->alleles[0] == parsed->alleles[1]);
    }
    hs_parsed_pair_t dose;
    return hs_gene_always_written(parsed->gene) ||
           !hs_parse_pair(genes->of[0], word, &dose, NULL) ||
           (count_plain(&dose) == 2) == (count_plain(parsed) == 2);
}

bool
hs_parse_annotated_result(const hs_named_genes_t *genes, const char *text, bool space_for_slash,
                          hs_parsed_pair_t *parsed, GError **error)
{
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(text), "().,", ' '));
    if (hs_parse_result(genes, text, parsed, NULL) || hs_parse_result(genes, bare, parsed, NULL)) {
        return true;
    }
    char *space = strchr(bare, ' ');
    if (space != NULL) {
        const char *second = space + strspn(space, " -");
        *space = '\0';
        g_autofree char *slashed = g_strconcat(bare, "/", second, NULL);
        if ((space_for_slash && hs_parse_result(genes, slashed, parsed, NULL)) ||
            read_pair_and_dose(genes, bare, second, parsed)) {
            return true;
        }
    }
    return hs_parse_result(genes, text, parsed, error);
}

/* "A_" is a pair whatever a gene is called. */
bool
hs_opens_phrase(const hs_catalogue_t *catalogue, const char *word)
{
    if (strpbrk(word, "/?") != NULL || word[0] == '_' || g_str_has_suffix(word, "_")) {
        return false;
    }
    return hs_is_dose_word(word) || hs_catalogue_resolve(catalogue, word).count > 0;
}

static bool
read_halves(const hs_catalogue_t *catalogue, const char *text, const char *divider, GArray *pairs,
            GError **error)
{
    g_autofree char *first = g_strndup(text, (size_t) (divider - text));
    const char *second = divider + 1;
    bool dose_first = *first != '(' && hs_is_dose_word(first);
    second += dose_first && g_ascii_strncasecmp(second, "for ", 4) == 0 ? 4 : 0;
    const char *name = dose_first ? second : first;
    hs_named_genes_t genes = hs_catalogue_resolve(catalogue, name);
    if (genes.count == 0) {
        return error != NULL && hs_catalogue_require(catalogue, name, error) != NULL;
    }
    hs_parsed_pair_t parsed[HS_MAX_NAMED_GENES];
    /* Alleles with spaces between, or in brackets, are those that the test looks for. */
    const char *result = dose_first ? first : second;
    if (*result == '(' ? !hs_parse_result(&genes, result, parsed, error)
                       : !hs_parse_annotated_result(&genes, result, false, parsed, error)) {
        return false;
    }
    g_array_append_vals(pairs, parsed, (unsigned) genes.count);
    return true;
}

static const char *
next_divider(const char *text, const char *after)
{
    return strpbrk(after != NULL ? after + 1 : text,
                   strpbrk(text, DIVIDERS) != NULL ? DIVIDERS : "-");
}

bool
hs_parse_phrase(const hs_catalogue_t *catalogue, const char *text, GArray *pairs, GError **error)
{
    const char *last = next_divider(text, NULL);
    for (const char *divider = last; divider != NULL; divider = next_divider(text, divider)) {
        if (read_halves(catalogue, text, divider, pairs, NULL)) {
            return true;
        }
        last = divider;
    }
    return error != NULL && last != NULL && read_halves(catalogue, text, last, pairs, error);
}

bool
hs_explain_phrase(const hs_catalogue_t *catalogue, const char *text, GError **error)
{
    g_auto(GStrv) words = g_regex_split_simple("[" DIVIDERS "]+(?:- )?", text, 0, 0);
    if (hs_is_dose_word(words[0]) && words[1] == NULL) {
        return !hs_fail(error,
                        "'%s' does not say which gene it is about. Write '%s tobiano' or the like.",
                        words[0], words[0]);
    }
    if (hs_is_dose_word(words[0])) {
        g_autofree char *two = g_strconcat(words[0], " ", words[1], NULL);
        g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(hs_parsed_pair_t));
        return !read_halves(catalogue, two, two + strlen(words[0]), pairs, error);
    }
    g_autoptr(GString) name = g_string_new(NULL);
    hs_named_genes_t genes = { 0 };
    size_t length = 0;
    const char *result = NULL;
    for (char **word = words; *word != NULL && strchr(*word, '/') == NULL; word++) {
        g_string_append_printf(name, "%s%s", word > words ? " " : "", *word);
        hs_named_genes_t found = hs_catalogue_resolve(catalogue, name->str);
        /* "SB1" by itself is an allele, though a test is named after it. */
        bool lone = found.count > 0 && hs_gene_named_allele(found.of[0].gene, *word) >= 0 &&
                    (word[1] == NULL || strchr(word[1], '/') == NULL);
        if (found.count > 0 && !lone) {
            genes = found;
            length = name->len;
            result = word[1];
        }
    }
    g_string_truncate(name, length);
    hs_parsed_pair_t parsed[HS_MAX_NAMED_GENES];
    return genes.count > 0 &&
           !(result != NULL && *result != '\0'
                 ? hs_parse_result(&genes, result, parsed, error)
                 : hs_fail(error,
                           "'%s' does not say how many copies. Write its pair after it, or "
                           "'heterozygous %s' or 'homozygous %s'.",
                           name->str, name->str, name->str));
}
