#include "core/spelling/aliases.h"

#define ALLELE(key, name, allele) { HS_ALIAS_ALLELE, key, name, allele },
#define SUPERSCRIPT(key, name, allele) { HS_ALIAS_SUPERSCRIPT, key, name, allele },
#define ALWAYS_WRITTEN(key) { HS_ALIAS_ALWAYS_WRITTEN, key, NULL, NULL },
#define TRAIT(key, name, allele) { HS_ALIAS_TRAIT, key, name, allele },
#define CAUTION(key, pair, meaning) { HS_ALIAS_CAUTION, key, pair, meaning },
#define SEX(word, stallion) { (stallion) ? HS_ALIAS_STALLION : HS_ALIAS_MARE, NULL, word, NULL },

static const hs_alias_t aliases[] = {
#include "core/spelling/aliases.def"
    { HS_ALIAS_END, NULL, NULL, NULL }
};

const hs_alias_t *
hs_alias_next(const hs_gene_t *gene, hs_alias_kind_t kind, const hs_alias_t *row)
{
    for (row = row != NULL ? row + 1 : aliases; row->kind != HS_ALIAS_END; row++) {
        if (row->kind == kind && g_str_equal(row->key, gene->key)) {
            return row;
        }
    }
    return NULL;
}

bool
hs_gene_always_written(const hs_gene_t *gene)
{
    return hs_alias_next(gene, HS_ALIAS_ALWAYS_WRITTEN, NULL) != NULL;
}

bool
hs_sex_word(const char *word, bool *stallion)
{
    for (const hs_alias_t *row = aliases; row->kind != HS_ALIAS_END; row++) {
        if ((row->kind == HS_ALIAS_MARE || row->kind == HS_ALIAS_STALLION) &&
            g_ascii_strcasecmp(row->name, word) == 0) {
            *stallion = row->kind == HS_ALIAS_STALLION;
            return true;
        }
    }
    return false;
}

static const char *
skip_punctuation(const char *text)
{
    while (g_ascii_ispunct(*text) || g_ascii_isspace(*text)) {
        text++;
    }
    return text;
}

bool
hs_same_letters(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = skip_punctuation(a);
        b = skip_punctuation(b);
        if (*a == '\0' || g_ascii_tolower(*a) != g_ascii_tolower(*b)) {
            return *a == *b;
        }
    }
}

static hs_subject_t
whole_gene(const hs_gene_t *gene)
{
    bool one_variant = gene->num_alleles == 2 && !gene->sex_linked && !hs_gene_always_written(gene);
    hs_subject_t subject = { gene, one_variant ? 1 - gene->default_allele : -1, false };
    const hs_alias_t *row = NULL;
    while ((row = hs_alias_next(gene, HS_ALIAS_TRAIT, row)) != NULL) {
        if (g_str_equal(row->name, gene->key)) {
            subject.variant = hs_gene_allele(gene, row->meaning);
        }
    }
    return subject;
}

/* Labs name a test of one variant after it: W20, SW1, HERDA. */
static hs_subject_t
named_variant(const hs_gene_t *gene, const char *name)
{
    bool tested =
        gene->phase == HS_NATURAL && (gene->kind == HS_KIND_COAT || gene->kind == HS_KIND_DISORDER);
    for (size_t i = 0; tested && strlen(name) > 2 && i < gene->num_alleles; i++) {
        if (i != gene->default_allele && hs_same_letters(name, gene->alleles[i])) {
            return (hs_subject_t){ gene, (int) i, true };
        }
    }
    return (hs_subject_t){ NULL, -1, false };
}

static hs_subject_t
other_name(const hs_gene_t *gene, const char *name)
{
    const hs_alias_t *row = NULL;
    while ((row = hs_alias_next(gene, HS_ALIAS_TRAIT, row)) != NULL) {
        if (hs_same_letters(name, row->name)) {
            int variant = row->meaning != NULL ? hs_gene_allele(gene, row->meaning) : -1;
            return (hs_subject_t){ gene, variant, variant >= 0 && gene->num_alleles > 2 };
        }
    }
    for (char **symbol = gene->symbols; symbol != NULL && *symbol != NULL; symbol++) {
        if (hs_same_letters(name, *symbol)) {
            return whole_gene(gene);
        }
    }
    return (hs_subject_t){ NULL, -1, false };
}

hs_subject_t
hs_subject_find(const hs_catalogue_t *catalogue, const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    const hs_gene_t *keyed = hs_catalogue_find(catalogue, lower);
    const GPtrArray *genes = catalogue->genes;
    for (size_t i = 0; keyed == NULL && i < genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(genes, i);
        if (hs_same_name(name, gene->key) || hs_same_letters(name, gene->key) ||
            hs_same_letters(name, gene->name)) {
            keyed = gene;
        }
    }
    if (keyed != NULL) {
        return whole_gene(keyed);
    }
    hs_subject_t subject = { NULL, -1, false };
    genes = catalogue->code_order;
    for (size_t i = 0; subject.gene == NULL && i < genes->len; i++) {
        subject = other_name(hs_gene_at(genes, i), name);
    }
    for (size_t i = 0; subject.gene == NULL && i < genes->len; i++) {
        hs_subject_t variant = named_variant(hs_gene_at(genes, i), name);
        for (size_t j = i + 1; variant.gene != NULL && j < genes->len; j++) {
            if (named_variant(hs_gene_at(genes, j), name).gene != NULL) {
                return subject;
            }
        }
        subject = variant;
    }
    return subject;
}
