#include "core/catalogue/allele_names.h"

static int
find_lab_allele(const hs_gene_t *gene, hs_lab_kind_t kind, const char *text,
                int (*compare)(const char *, const char *))
{
    const hs_lab_name_t *row = NULL;
    while ((row = hs_gene_next_lab_name(gene, kind, row)) != NULL) {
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
    return found >= 0 ? found : find_lab_allele(gene, HS_LAB_ALLELE, text, g_ascii_strcasecmp);
}

static hs_allele_name_t
read_recased(const hs_gene_t *gene, const char *text)
{
    int allele = find_in_any_case(gene, text);
    if (allele < 0) {
        return (hs_allele_name_t){ HS_NAME_UNKNOWN, -1 };
    }
    bool recessive_disorder =
        gene->kind == HS_KIND_DISORDER && g_ascii_islower(gene->alleles[allele][0]);
    /* With one letter, case is all the meaning there is: D1 is not d1. */
    if ((g_ascii_isupper(text[0]) || recessive_disorder) && g_ascii_isalpha(text[1])) {
        return (hs_allele_name_t){ HS_NAME_ALIAS, allele };
    }
    if (allele != gene->default_allele && !hs_gene_is_placeholder(gene, allele) &&
        strpbrk(text, G_CSET_A_2_Z) == NULL) {
        return (hs_allele_name_t){ HS_NAME_LOWERED, gene->default_allele };
    }
    return (hs_allele_name_t){ HS_NAME_UNKNOWN, -1 };
}

hs_allele_name_t
hs_gene_read_name(const hs_gene_t *self, const char *text)
{
    int allele = hs_gene_allele(self, text);
    if (allele >= 0) {
        return (hs_allele_name_t){ HS_NAME_OWN, allele };
    }
    if (g_str_equal(text, "_") || g_str_equal(text, "?") || g_str_equal(text, "-")) {
        return (hs_allele_name_t){ HS_NAME_UNREAD, HS_UNREAD };
    }
    if (g_ascii_strcasecmp(text, "n") == 0) {
        bool has_variants = self->kind != HS_KIND_SEX && !hs_gene_always_written(self);
        return (hs_allele_name_t){ has_variants ? HS_NAME_ABSENT : HS_NAME_UNKNOWN,
                                   self->default_allele };
    }
    allele = find_lab_allele(self, HS_LAB_ALLELE, text, strcmp);
    if (allele >= 0) {
        return (hs_allele_name_t){ HS_NAME_ALIAS, allele };
    }
    allele = find_lab_allele(self, HS_LAB_SUPERSCRIPT, text, strcmp);
    return allele >= 0 ? (hs_allele_name_t){ HS_NAME_RAISED, allele } : read_recased(self, text);
}

int
hs_gene_named_allele(const hs_gene_t *self, const char *word)
{
    hs_allele_name_t name = hs_gene_read_name(self, word);
    return name.kind == HS_NAME_OWN || name.kind == HS_NAME_ALIAS ? name.allele : -1;
}

bool
hs_gene_require_allele(const hs_gene_t *self, const char *word, hs_allele_t *allele, GError **error)
{
    hs_allele_name_t name = hs_gene_read_name(self, word);
    if (name.kind != HS_NAME_ALIAS && name.kind != HS_NAME_ABSENT) {
        return hs_gene_parse_allele(self, word, allele, error);
    }
    *allele = (hs_allele_t) name.allele;
    return true;
}

bool
hs_gene_mark_alleles(const hs_gene_t *self, const char *token, bool *members, GError **error)
{
    const bool *group = g_hash_table_lookup(self->groups, token);
    if (group != NULL || (strcmp(token, "_") == 0 && hs_gene_allele(self, token) < 0)) {
        for (size_t i = 0; i < self->num_alleles; i++) {
            members[i] |= group == NULL || group[i];
        }
        return true;
    }
    hs_allele_t allele;
    if (!hs_gene_require_allele(self, token, &allele, error)) {
        return false;
    }
    members[allele] = true;
    return true;
}
