#include "core/catalogue/gene_founders.h"

#include "core/catalogue/fields.h"
#include "core/catalogue/pair_table.h"

/* The weights of a map, in order. The word `rest` is what the others leave of `total`. */
static double *
read_weights(const hs_node_t *map, double total, GError **error)
{
    if (!hs_node_expect(map, HS_NODE_MAP, error)) {
        return NULL;
    }
    g_autofree double *weights = g_new0(double, hs_node_size(map) + 1);
    size_t rest = hs_node_size(map);
    double left = total;
    for (size_t i = 0; i < hs_node_size(map); i++) {
        const hs_node_t *node = hs_node_at(map, i);
        if (g_strcmp0(node->text, "rest") == 0) {
            rest = i;
        } else if (!(total == 1 ? hs_node_share : hs_node_number)(node, &weights[i], error)) {
            return NULL;
        }
        left -= weights[i];
    }
    weights[rest] = left;
    return g_steal_pointer(&weights);
}

static bool
read_pair_rows(const hs_gene_t *gene, const hs_node_t *map, GArray *rows, GError **error)
{
    g_autofree double *weights = read_weights(map, 100, error);
    for (size_t i = 0; weights != NULL && i < hs_node_size(map); i++) {
        hs_pair_share_t row = { .share = weights[i] };
        if (!hs_field_pair(gene, hs_node_at(map, i), hs_node_at(map, i)->key, &row.pair, error)) {
            return false;
        }
        g_array_append_val(rows, row);
    }
    return weights != NULL;
}

static bool
read_hardy_weinberg(const hs_gene_t *gene, const hs_node_t *root, GArray *rows, GError **error)
{
    const hs_node_t *map = hs_node_get(root, "hardy_weinberg");
    if (!hs_node_fields(map, (const char *const *) gene->alleles, error)) {
        return false;
    }
    g_autofree double *shares = read_weights(map, 1, error);
    g_autoptr(hs_rule_t) never =
        shares != NULL ? hs_field_pairs(gene, hs_node_get(root, "never_founders"), error) : NULL;
    if (never == NULL) {
        return false;
    }
    for (size_t i = 0; i < hs_node_size(map); i++) {
        int first = hs_gene_allele(gene, hs_node_at(map, i)->key);
        for (size_t j = i; j < hs_node_size(map); j++) {
            hs_pair_share_t row = { hs_pair(first, hs_gene_allele(gene, hs_node_at(map, j)->key)),
                                    shares[i] * shares[j] * (i == j ? 1 : 2) };
            if (!gene->effects[row.pair].impossible && !hs_rule_has_pair(never, row.pair)) {
                g_array_append_val(rows, row);
            }
        }
    }
    return true;
}

static bool
read_case(hs_gene_t *gene, const hs_node_t *node, const hs_catalogue_t *catalogue, GError **error)
{
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(hs_pair_share_t));
    g_autoptr(hs_rule_t) when = hs_field_selector(catalogue, node, node->key, error);
    if (when == NULL || !read_pair_rows(gene, node, rows, error)) {
        return false;
    }
    const hs_gene_t *others_read = hs_table_depends_on(gene->founders);
    if (when->kind != HS_RULE_PAIRS || when->gene->index >= gene->index ||
        (others_read != NULL && others_read != when->gene)) {
        return hs_node_fail(node, error,
                            "A founder table may read one gene, earlier in the order.");
    }
    hs_table_add_case(gene->founders, g_steal_pointer(&when), (hs_pair_share_t *) rows->data,
                      rows->len);
    return true;
}

static bool
read_twin(hs_gene_t *gene, const hs_node_t *twin, const hs_catalogue_t *catalogue, GError **error)
{
    const hs_node_t *node = hs_node_size(twin) == 1 ? hs_node_at(twin, 0) : NULL;
    gene->twin = node != NULL && node->key != NULL ? hs_catalogue_find(catalogue, node->key) : NULL;
    if (gene->twin == NULL || gene->twin->index >= gene->index ||
        gene->twin->num_alleles != gene->num_alleles) {
        return hs_node_fail(
            twin, error, "'twin' should be {KEY: CHANCE}, for an earlier gene with these alleles.");
    }
    return hs_node_share(node, &gene->twin_chance, error);
}

bool
hs_gene_read_founders(hs_gene_t *gene, const hs_catalogue_t *catalogue, GError **error)
{
    const hs_node_t *root = gene->source;
    const hs_node_t *pairs = hs_node_get(root, "founders");
    const hs_node_t *cases = hs_node_get(root, "founders_if");
    const hs_node_t *twin = hs_node_get(root, "twin");
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(hs_pair_share_t));
    if (!hs_node_expect(cases, HS_NODE_MAP, error) ||
        !(pairs != NULL ? read_pair_rows(gene, pairs, rows, error)
                        : read_hardy_weinberg(gene, root, rows, error))) {
        return false;
    }
    if (rows->len == 0) {
        return hs_node_fail(root, error, "A gene needs 'founders' or 'hardy_weinberg'.");
    }
    gene->founders = hs_table_new(gene, NULL, (hs_pair_share_t *) rows->data, rows->len);
    for (size_t i = hs_node_size(cases); i-- > 0;) {
        if (!read_case(gene, hs_node_at(cases, i), catalogue, error)) {
            return false;
        }
    }
    const hs_node_t *splice = hs_node_get(root, "splice");
    if (splice != NULL) {
        g_array_set_size(rows, 0);
        if (!read_pair_rows(gene, splice, rows, error)) {
            return false;
        }
        gene->splice =
            hs_table_new(gene, catalogue->sex, (hs_pair_share_t *) rows->data, rows->len);
    }
    return twin == NULL || read_twin(gene, twin, catalogue, error);
}
