/* Reads the names that labs and breeders have for a gene of our own format. */
#include "core/catalogue/gene_build.h"

static bool
check_alleles(const hs_gene_t *gene, const char *text, GError **error)
{
    g_auto(GStrv) tokens = g_strsplit(text, " ", -1);
    hs_allele_t allele;
    for (char **token = tokens; *token != NULL; token++) {
        if (!hs_gene_parse_allele(gene, *token, &allele, error)) {
            return false;
        }
    }
    return true;
}

static bool
add_name(hs_gene_t *gene, hs_lab_kind_t kind, const hs_node_t *node, GError **error)
{
    const char *text = NULL;
    if (!hs_node_text(node, &text, error)) {
        return false;
    }
    if (kind != HS_LAB_NAME && kind != HS_LAB_CAUTION && !check_alleles(gene, text, error)) {
        return hs_node_blame(node, error);
    }
    bool alone = kind == HS_LAB_NAME || kind == HS_LAB_POSITIVE;
    gene->lab_names = g_renew(hs_lab_name_t, gene->lab_names, gene->num_lab_names + 1);
    gene->lab_names[gene->num_lab_names++] =
        (hs_lab_name_t){ kind, g_strdup(alone ? text : node->key), alone ? NULL : g_strdup(text) };
    return true;
}

bool
hs_data_labs(hs_gene_t *gene, const hs_node_t *labs, GError **error)
{
    /* By hs_lab_kind_t. */
    const char *const *fields =
        HS_NAMES("names", "positive", "tests", "alleles", "superscripts", "mistaken", "cautions");
    bool read = hs_node_fields(labs, fields, error);
    for (hs_lab_kind_t kind = 0; read && labs != NULL && fields[kind] != NULL; kind++) {
        const hs_node_t *node = hs_node_get(labs, fields[kind]);
        if (kind == HS_LAB_POSITIVE) {
            read = node == NULL || add_name(gene, kind, node, error);
            continue;
        }
        read = hs_node_expect(node, kind == HS_LAB_NAME ? HS_NODE_LIST : HS_NODE_MAP, error);
        for (size_t i = 0; read && i < hs_node_size(node); i++) {
            read = add_name(gene, kind, hs_node_at(node, i), error);
        }
    }
    return read;
}
