#include "core/spelling/pair_spelling.h"

#include "core/text/words.h"

typedef enum {
    NAME_UNKNOWN,
    NAME_OWN,     /* the game's token */
    NAME_ABSENT,  /* n or N */
    NAME_UNREAD,  /* _ or ? */
    NAME_ALIAS,   /* another name, or another letter case */
    NAME_RAISED,  /* with its locus letter */
    NAME_LOWERED, /* a variant in lower case, for its absence */
} name_kind_t;

typedef struct {
    name_kind_t kind;
    int allele;
} name_t;

static const struct {
    const char *word;
    int variants, others; /* copies that it promises of each */
} doses[] = {
    { "homozygous", 2, 0 }, { "homo", 2, 0 },     { "hom", 2, 0 },     { "heterozygous", 1, 1 },
    { "hetero", 1, 1 },     { "het", 1, 1 },      { "carrier", 1, 1 }, { "positive", 1, 0 },
    { "present", 1, 0 },    { "negative", 0, 2 }, { "absent", 0, 2 },  { "clear", 0, 2 },
    { "neg", 0, 2 },        { "pos", 1, 0 },
};

static int
find_dose(const char *word)
{
    for (int i = 0; i < (int) G_N_ELEMENTS(doses); i++) {
        if (g_ascii_strcasecmp(word, doses[i].word) == 0) {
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

static int
find_alias(const hs_gene_t *gene, hs_alias_kind_t kind, const char *text,
           int (*compare)(const char *, const char *))
{
    const hs_alias_t *row = NULL;
    while ((row = hs_alias_next(gene, kind, row)) != NULL) {
        if (compare(row->name, text) == 0) {
            return hs_gene_allele(gene, row->meaning);
        }
    }
    return -1;
}

/* Of To and to, TO is the one with a capital. */
static int
find_in_any_case(const hs_gene_t *gene, const char *text)
{
    int found = -1;
    for (size_t i = 0; i < gene->num_alleles; i++) {
        if (g_ascii_strcasecmp(gene->alleles[i], text) == 0 &&
            (found < 0 || g_ascii_isupper(gene->alleles[i][0]))) {
            found = (int) i;
        }
    }
    return found >= 0 ? found : find_alias(gene, HS_ALIAS_ALLELE, text, g_ascii_strcasecmp);
}

static name_t
read_recased(const hs_gene_t *gene, const char *text)
{
    int allele = find_in_any_case(gene, text);
    /* With one letter, case is all the meaning there is: D1 is not d1. */
    if (allele >= 0 && g_ascii_isupper(text[0]) && g_ascii_isalpha(text[1])) {
        return (name_t){ NAME_ALIAS, allele };
    }
    bool variant =
        allele >= 0 && allele != gene->default_allele && !hs_gene_is_placeholder(gene, allele);
    if (variant && strpbrk(text, G_CSET_A_2_Z) == NULL) {
        return (name_t){ NAME_LOWERED, gene->default_allele };
    }
    return (name_t){ NAME_UNKNOWN, -1 };
}

static name_t
read_name(const hs_gene_t *gene, const char *text)
{
    int allele = hs_gene_allele(gene, text);
    if (allele >= 0) {
        return (name_t){ NAME_OWN, allele };
    }
    if (g_str_equal(text, "_") || g_str_equal(text, "?") || g_str_equal(text, "-")) {
        return (name_t){ NAME_UNREAD, HS_UNREAD };
    }
    if (g_ascii_strcasecmp(text, "n") == 0) {
        bool has_variants = gene->kind != HS_KIND_SEX && !hs_gene_always_written(gene);
        return (name_t){ has_variants ? NAME_ABSENT : NAME_UNKNOWN, gene->default_allele };
    }
    allele = find_alias(gene, HS_ALIAS_ALLELE, text, strcmp);
    if (allele >= 0) {
        return (name_t){ NAME_ALIAS, allele };
    }
    allele = find_alias(gene, HS_ALIAS_SUPERSCRIPT, text, strcmp);
    return allele >= 0 ? (name_t){ NAME_RAISED, allele } : read_recased(gene, text);
}

int
hs_spell_allele(const hs_gene_t *gene, const char *word)
{
    name_t name = read_name(gene, word);
    return name.kind == NAME_OWN || name.kind == NAME_ALIAS ? name.allele : -1;
}

static hs_spelt_t
spelt_pair(const hs_gene_t *gene, int a, int b)
{
    return (hs_spelt_t){ .gene = gene,
                         .alleles = { (hs_allele_t) MIN(a, b), (hs_allele_t) MAX(a, b) } };
}

static bool
is_either(name_t a, name_t b, name_kind_t kind)
{
    return a.kind == kind || b.kind == kind;
}

static bool
names_no_gene(const char *text)
{
    return text[1] == '\0' && strchr("nN_?-", text[0]) != NULL;
}

static bool
read_names(const hs_gene_t *gene, const char *first, const char *second, hs_spelt_t *spelt)
{
    name_t a = read_name(gene, first);
    if (a.kind == NAME_UNKNOWN) {
        return false;
    }
    name_t b = read_name(gene, second);
    bool same_letters = g_ascii_strcasecmp(first, second) == 0;
    bool both_plain = a.allele == gene->default_allele && b.allele == a.allele;
    /* "ncr" is more likely a slip for nCr than two names for no cream. */
    if (b.kind == NAME_UNKNOWN ||
        (!same_letters && (both_plain || is_either(a, b, NAME_LOWERED))) ||
        (is_either(a, b, NAME_RAISED) && is_either(a, b, NAME_UNREAD))) {
        return false;
    }
    *spelt = spelt_pair(gene, a.allele, b.allele);
    if (same_letters && a.allele == b.allele && !both_plain && a.kind != NAME_UNREAD) {
        int order = strcmp(first, second);
        if (order == 0) {
            g_strlcpy(spelt->doubled_name, first, sizeof spelt->doubled_name);
        } else {
            *spelt = spelt_pair(gene, a.allele, gene->default_allele);
            g_strlcpy(spelt->plain_name, order > 0 ? first : second, sizeof spelt->plain_name);
        }
    }
    spelt->games_own = a.kind <= NAME_UNREAD && b.kind <= NAME_UNREAD;
    spelt->anonymous = names_no_gene(first) && names_no_gene(second);
    return true;
}

static void
add_candidate(GArray *candidates, const hs_spelt_t *spelt)
{
    for (size_t i = 0; i < candidates->len; i++) {
        const hs_spelt_t *other = &g_array_index(candidates, hs_spelt_t, i);
        if (other->gene == spelt->gene && memcmp(other->alleles, spelt->alleles, 2) == 0) {
            return;
        }
    }
    g_array_append_vals(candidates, spelt, 1);
}

void
hs_spell_candidates(const hs_gene_t *gene, const char *word, GArray *candidates)
{
    size_t length = strlen(word);
    hs_spelt_t spelt;
    if (length > HS_MAX_PAIR_BYTES) {
        return;
    }
    if (gene->sex_linked && gene->kind != HS_KIND_SEX && g_str_has_prefix(word, "X-")) {
        if (read_names(gene, word + 2, gene->alleles[gene->placeholder], &spelt)) {
            add_candidate(candidates, &spelt);
        }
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
        if (read_names(gene, first, second, &spelt)) {
            add_candidate(candidates, &spelt);
        }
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
    int allele = hs_spell_allele(gene, word);
    const char *name = gene->alleles[allele];
    return hs_fail(error,
                   "'%s' is one allele of %s, and does not say how many copies. Write %s/%s for "
                   "one, %s/%s for two, or %s/_ if the other is unknown.",
                   word, gene->key, name, gene->alleles[other_allele(gene, allele)], name, name,
                   name);
}

static bool
read_dose(hs_subject_t subject, int dose, hs_spelt_t *spelt, GError **error)
{
    const hs_gene_t *gene = subject.gene;
    int variant = subject.variant;
    if (variant < 0 && (doses[dose].variants > 0 || hs_gene_always_written(gene))) {
        return hs_fail(error,
                       "'%s' does not say which allele of %s is meant. Write the pair, such as "
                       "%s/%s.",
                       doses[dose].word, gene->key, gene->alleles[0], gene->alleles[1]);
    }
    int other = doses[dose].others > 0 ? other_allele(gene, variant) : HS_UNREAD;
    *spelt = spelt_pair(gene, doses[dose].variants > 0 ? variant : other,
                        doses[dose].variants > 1 ? variant : other);
    return true;
}

static bool
fail_unknown_pair(const hs_gene_t *gene, const char *text, GError **error)
{
    if (gene->kind == HS_KIND_SEX) {
        return hs_fail(error, "'%.60s' is not a sex. Write mare or stallion.", text);
    }
    g_autofree char *alleles = hs_list_text((const char *const *) gene->alleles, "and");
    g_autofree char *shown = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), 60));
    return hs_fail(error,
                   "'%s' is not a pair of %s, whose alleles are %s. Write two of them, such as "
                   "%s/%s, with ? for one that is unknown. Letter case matters.",
                   shown, gene->key, alleles, gene->alleles[0],
                   gene->alleles[other_allele(gene, 0) % gene->num_alleles]);
}

bool
hs_spell_pair(hs_subject_t subject, const char *text, hs_spelt_t *spelt, GError **error)
{
    const hs_gene_t *gene = subject.gene;
    bool stallion;
    if (gene->kind == HS_KIND_SEX && hs_sex_word(text, &stallion)) {
        *spelt = spelt_pair(gene, gene->default_allele,
                            stallion ? gene->placeholder : gene->default_allele);
        return true;
    }
    int lone = hs_spell_allele(gene, text);
    if (lone >= 0 && gene->sex_linked && gene->kind != HS_KIND_SEX) {
        *spelt = spelt_pair(gene, lone, HS_UNREAD);
        return true;
    }
    if (lone >= 0 && gene->kind != HS_KIND_SEX) {
        return hs_fail_lone_allele(gene, text, error);
    }
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(hs_spelt_t));
    hs_spell_candidates(gene, text, candidates);
    if (candidates->len > 1) {
        return hs_fail(error, "'%s' splits into alleles of %s in %u ways. Put a / between them.",
                       text, gene->key, candidates->len);
    }
    if (candidates->len == 1) {
        *spelt = g_array_index(candidates, hs_spelt_t, 0);
        return true;
    }
    int dose = gene->kind == HS_KIND_SEX ? -1 : find_dose(text);
    return dose >= 0 ? read_dose(subject, dose, spelt, error)
                     : fail_unknown_pair(gene, text, error);
}
