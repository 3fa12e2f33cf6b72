#include "core/spelling/pair_spelling.h"

#include "core/text/words.h"

static const struct {
    const char *word;
    int variants, others; /* copies that it promises of each */
} doses[] = {
    { "homozygous", 2, 0 },   { "homo", 2, 0 },     { "hom", 2, 0 },
    { "heterozygous", 1, 1 }, { "hetero", 1, 1 },   { "het", 1, 1 },
    { "carrier", 1, 1 },      { "positive", 1, 0 }, { "present", 1, 0 },
    { "negative", 0, 2 },     { "absent", 0, 2 },   { "clear", 0, 2 },
    { "neg", 0, 2 },          { "pos", 1, 0 },      { "normal", 0, 2 },
    { "non-carrier", 0, 2 },  { "detected", 1, 0 }, { "not detected", 0, 2 },
    { "one copy", 1, 1 },     { "1 copy", 1, 1 },   { "two copies", 2, 0 },
    { "2 copies", 2, 0 },
};

static int
find_dose(const char *word)
{
    for (int i = 0; i < (int) G_N_ELEMENTS(doses); i++) {
        if (hs_same_letters(word, doses[i].word)) {
            return i;
        }
    }
    return -1;
}

bool
hs_is_dose_word(const char *word)
{
    return find_dose(word) >= 0;
}

bool
hs_sex_word(const char *word, bool *stallion)
{
    *stallion = hs_among_names(word, HS_NAMES("stallion", "colt", "gelding", "male", "stud"));
    return *stallion || hs_among_names(word, HS_NAMES("mare", "filly", "female", "broodmare"));
}

static hs_parsed_pair_t
parsed_pair(const hs_gene_t *gene, int a, int b)
{
    return (hs_parsed_pair_t){ .gene = gene,
                               .alleles = { (hs_allele_t) MIN(a, b), (hs_allele_t) MAX(a, b) } };
}

static bool
is_either(hs_allele_name_t a, hs_allele_name_t b, hs_name_kind_t kind)
{
    return a.kind == kind || b.kind == kind;
}

static bool
names_no_gene(const char *text)
{
    return text[1] == '\0' && strchr("nN_?-", text[0]) != NULL;
}

static bool
read_names(const hs_gene_t *gene, const char *first, const char *second, hs_parsed_pair_t *parsed)
{
    hs_allele_name_t a = hs_gene_read_name(gene, first);
    if (a.kind == HS_NAME_UNKNOWN) {
        return false;
    }
    hs_allele_name_t b = hs_gene_read_name(gene, second);
    bool same_letters = g_ascii_strcasecmp(first, second) == 0;
    bool both_plain = a.allele == gene->default_allele && b.allele == a.allele;
    /* "ncr" is more likely a typo for nCr than two names for no cream. */
    if (b.kind == HS_NAME_UNKNOWN ||
        (!same_letters && (both_plain || is_either(a, b, HS_NAME_LOWERED))) ||
        (is_either(a, b, HS_NAME_RAISED) && is_either(a, b, HS_NAME_UNREAD))) {
        return false;
    }
    *parsed = parsed_pair(gene, a.allele, b.allele);
    if (same_letters && a.allele == b.allele && !both_plain && a.kind != HS_NAME_UNREAD) {
        int order = strcmp(first, second);
        if (order == 0) {
            g_strlcpy(parsed->doubled_name, first, sizeof parsed->doubled_name);
        } else {
            *parsed = parsed_pair(gene, a.allele, gene->default_allele);
            g_strlcpy(parsed->plain_name, order > 0 ? first : second, sizeof parsed->plain_name);
        }
    }
    parsed->games_own = a.kind <= HS_NAME_UNREAD && b.kind <= HS_NAME_UNREAD;
    parsed->anonymous = names_no_gene(first) && names_no_gene(second);
    return true;
}

/* Adds the pair that two names make, if they make one and it is new. */
static void
add_candidate(GArray *candidates, const hs_gene_t *gene, const char *first, const char *second)
{
    hs_parsed_pair_t parsed;
    if (!read_names(gene, first, second, &parsed)) {
        return;
    }
    HS_FOR_EACH (const hs_parsed_pair_t, other, candidates) {
        if (other->gene == gene && memcmp(other->alleles, parsed.alleles, 2) == 0) {
            return;
        }
    }
    g_array_append_val(candidates, parsed);
}

void
hs_pair_candidates(const hs_gene_t *gene, const char *word, GArray *candidates)
{
    size_t length = strlen(word);
    if (length > HS_MAX_PAIR_BYTES) {
        return;
    }
    if (gene->sex_linked && gene->kind != HS_KIND_SEX && g_str_has_prefix(word, "X-")) {
        add_candidate(candidates, gene, word + 2, gene->alleles[gene->placeholder]);
        return;
    }
    const char *slash = strpbrk(word, "/|");
    for (size_t cut = 1; cut < length; cut++) {
        const char *second = slash != NULL ? slash + 1 : word + cut;
        if ((slash != NULL && slash != word + cut) || *second == '\0') {
            continue;
        }
        char first[HS_MAX_PAIR_BYTES];
        g_strlcpy(first, word, cut + 1);
        add_candidate(candidates, gene, first, second);
    }
}

char *
hs_alleles_text(const hs_gene_t *gene, const hs_allele_t alleles[2])
{
    int first = MIN(alleles[0], alleles[1]);
    if (MAX(alleles[0], alleles[1]) != HS_UNREAD) {
        return hs_gene_pair_text(gene, hs_pair(alleles[0], alleles[1]));
    }
    return g_strconcat(first == HS_UNREAD ? "_" : gene->alleles[first], "/_", NULL);
}

/* What a horse holds in place of that allele. */
static int
other_allele(const hs_gene_t *gene, int allele)
{
    return allele != gene->default_allele ? gene->default_allele : allele == 0;
}

bool
hs_fail_lone_allele(const hs_gene_t *gene, const char *word, GError **error)
{
    int allele = hs_gene_named_allele(gene, word);
    const char *name = gene->alleles[allele];
    return hs_fail(error,
                   "'%s' is one allele of %s, and does not say how many copies. Write %s/%s for "
                   "one, %s/%s for two, or %s/_ if the other is unknown.",
                   word, gene->key, name, gene->alleles[other_allele(gene, allele)], name, name,
                   name);
}

static bool
read_dose(hs_named_gene_t named, int dose, hs_parsed_pair_t *parsed, GError **error)
{
    const hs_gene_t *gene = named.gene;
    int variant = named.variant;
    if (variant < 0 && (doses[dose].variants > 0 || hs_gene_always_written(gene))) {
        return hs_fail(error,
                       "'%s' does not say which allele of %s is meant. Write the pair, such as "
                       "%s/%s.",
                       doses[dose].word, gene->key, gene->alleles[0], gene->alleles[1]);
    }
    int other = doses[dose].others > 0 ? other_allele(gene, variant) : HS_UNREAD;
    *parsed = parsed_pair(gene, doses[dose].variants > 0 ? variant : other,
                          doses[dose].variants > 1 ? variant : other);
    return true;
}

static bool
fail_unknown_pair(const hs_gene_t *gene, const char *text, GError **error)
{
    if (gene->kind == HS_KIND_SEX) {
        return hs_fail(error, "'%s' is not a sex. Write mare or stallion.", hs_excerpt(text).text);
    }
    if (hs_among_names(text, HS_NAMES("yes", "no", "true", "false"))) {
        return hs_fail(error,
                       "'%s' could be about the horse's look or its test of %s. Write a pair, "
                       "or a test's result such as 'present' or 'absent'.",
                       hs_excerpt(text).text, gene->key);
    }
    g_autofree char *alleles = hs_list_text((const char *const *) gene->alleles, "and");
    return hs_fail(error,
                   "'%s' is not a pair of %s, whose alleles are %s. Write two of them, such as "
                   "%s/%s, with ? for one that is unknown. Letter case matters.",
                   hs_excerpt(text).text, gene->key, alleles, gene->alleles[0],
                   gene->alleles[other_allele(gene, 0) % gene->num_alleles]);
}

static bool
read_pair(hs_named_gene_t named, const char *text, hs_parsed_pair_t *parsed, GError **error)
{
    const hs_gene_t *gene = named.gene;
    bool stallion;
    if (gene->kind == HS_KIND_SEX && hs_sex_word(text, &stallion)) {
        *parsed = parsed_pair(gene, gene->default_allele,
                              stallion ? gene->placeholder : gene->default_allele);
        return true;
    }
    int lone = hs_gene_named_allele(gene, text);
    if (lone >= 0 && gene->sex_linked && gene->kind != HS_KIND_SEX) {
        *parsed = parsed_pair(gene, lone, HS_UNREAD);
        return true;
    }
    if (lone >= 0 && gene->kind != HS_KIND_SEX) {
        return hs_fail_lone_allele(gene, text, error);
    }
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(hs_parsed_pair_t));
    hs_pair_candidates(gene, text, candidates);
    if (candidates->len > 1) {
        return hs_fail(error, "'%s' splits into alleles of %s in %u ways. Put a / between them.",
                       text, gene->key, candidates->len);
    }
    if (candidates->len == 1) {
        *parsed = g_array_index(candidates, hs_parsed_pair_t, 0);
        return true;
    }
    int dose = gene->kind == HS_KIND_SEX ? -1 : find_dose(text);
    return dose >= 0 ? read_dose(named, dose, parsed, error) : fail_unknown_pair(gene, text, error);
}

bool
hs_parse_pair(hs_named_gene_t named, const char *text, hs_parsed_pair_t *parsed, GError **error)
{
    bool read = read_pair(named, text, parsed, error);
    parsed->untested = named.untested;
    return read;
}

/* Under a test of two genes, each allele belongs to the one that has it. The other is plain. */
static bool
split_between_genes(const hs_named_genes_t *genes, const char *text, hs_parsed_pair_t *parsed)
{
    g_auto(GStrv) sides = g_strsplit(text, "/", 3);
    for (size_t i = 0; i < 2 && g_strv_length(sides) == 2; i++) {
        g_autofree char *first = g_strconcat(sides[i], "/N", NULL);
        g_autofree char *second = g_strconcat(sides[!i], "/N", NULL);
        if (hs_parse_pair(genes->of[0], first, &parsed[0], NULL) &&
            hs_parse_pair(genes->of[1], second, &parsed[1], NULL)) {
            return true;
        }
    }
    return false;
}

bool
hs_parse_result(const hs_named_genes_t *genes, const char *text, hs_parsed_pair_t *parsed,
                GError **error)
{
    if (genes->count == 1) {
        return hs_parse_pair(genes->of[0], text, parsed, error);
    }
    const hs_gene_t *first = genes->of[0].gene, *second = genes->of[1].gene;
    bool fits[2] = { hs_parse_pair(genes->of[0], text, &parsed[0], NULL),
                     hs_parse_pair(genes->of[1], text, &parsed[1], NULL) };
    bool names_no_variant =
        fits[0] && (parsed[0].anonymous || parsed[0].alleles[0] == first->default_allele);
    if (fits[0] != fits[1] && !hs_is_dose_word(text)) {
        return hs_parse_pair(genes->of[fits[0]], "N/N", &parsed[fits[0]], error);
    }
    if ((fits[1] && names_no_variant) || (!fits[0] && split_between_genes(genes, text, parsed))) {
        return true;
    }
    return hs_fail(error,
                   "That test covers %s and %s, and '%s' is not a pair of just one of them. Name "
                   "the gene or the allele, as in %s=%s/N.",
                   first->key, second->key, hs_excerpt(text).text, first->key, first->alleles[0]);
}
