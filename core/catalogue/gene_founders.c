#include "core/catalogue/gene_founders.h"

#include "core/catalogue/fields.h"
#include "core/catalogue/gene_patterns.h"
#include "core/catalogue/pair_table.h"
#include "core/text/words.h"

/* A number, or a quotient such as 14/9. */
static bool
read_weight(const hs_node_t *node, double *weight, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(node->text != NULL ? node->text : "", "/", 2);
    double divisor = 0;
    if (g_strv_length(sides) == 2 && hs_parse_decimal(sides[0], weight) &&
        hs_parse_decimal(sides[1], &divisor) && divisor > 0) {
        *weight /= divisor;
        return true;
    }
    return hs_node_number(node, weight, error);
}

/* The pairs that a field's key stands for, less those that are `listed`, which they then join. */
static GArray *
read_key(const hs_gene_t *gene, const hs_node_t *field, bool of_alleles, bool *listed,
         GError **error)
{
    g_autofree char *key = g_strconcat(field->key, of_alleles ? "/same" : "", NULL);
    g_autoptr(hs_rule_t) rule = hs_field_patterns(gene, field, key, error);
    GArray *pairs = rule != NULL ? hs_gene_pairs_of(gene, rule) : NULL;
    for (guint i = pairs != NULL ? pairs->len : 0; i-- > 0;) {
        hs_pair_t pair = g_array_index(pairs, hs_pair_t, i);
        if (listed[pair]) {
            g_array_remove_index(pairs, i);
        }
        listed[pair] = true;
    }
    return pairs;
}

/* Appends a map of percentages of pairs, or else of alleles' shares, for which their homozygotes
 * stand. Each pair of a key has its weight. The word `rest` is what the others leave. */
static bool
read_rows(const hs_gene_t *gene, const hs_node_t *map, bool of_alleles, GArray *rows,
          GError **error)
{
    if (!hs_node_expect(map, HS_NODE_MAP, error)) {
        return false;
    }
    g_autofree bool *listed = g_new0(bool, gene->num_pairs);
    double left = of_alleles ? 1 : 100;
    guint rest = G_MAXUINT;
    for (size_t i = 0; i < hs_node_size(map); i++) {
        const hs_node_t *node = hs_node_at(map, i);
        g_autoptr(GArray) pairs = read_key(gene, node, of_alleles, listed, error);
        bool is_rest = g_strcmp0(node->text, "rest") == 0;
        double weight = 0;
        if (pairs == NULL || !(is_rest || read_weight(node, &weight, error))) {
            return false;
        }
        if (pairs->len == 0 || (is_rest && pairs->len > 1)) {
            return hs_node_fail(node, error, "'%s' should stand for %s that no earlier row has.",
                                node->key, is_rest ? "one pair" : "some pair");
        }
        rest = is_rest ? rows->len : rest;
        for (guint k = 0; k < pairs->len; k++) {
            hs_pair_share_t row = { g_array_index(pairs, hs_pair_t, k), weight };
            g_array_append_val(rows, row);
            left -= weight;
        }
    }
    if (rest < rows->len) {
        g_array_index(rows, hs_pair_share_t, rest).share = left;
    }
    return true;
}

static bool
read_hardy_weinberg(const hs_gene_t *gene, const hs_node_t *root, GArray *rows, GError **error)
{
    g_autoptr(GArray) alleles = g_array_new(false, false, sizeof(hs_pair_share_t));
    g_autoptr(hs_rule_t) never = hs_field_pairs(gene, hs_node_get(root, "never_founders"), error);
    if (never == NULL ||
        !read_rows(gene, hs_node_get(root, "hardy_weinberg"), true, alleles, error)) {
        return false;
    }
    const hs_pair_share_t *of = (hs_pair_share_t *) alleles->data;
    for (size_t i = 0; i < alleles->len; i++) {
        for (size_t j = i; j < alleles->len; j++) {
            hs_pair_share_t row = { hs_pair(hs_pair_allele(of[i].pair, 0),
                                            hs_pair_allele(of[j].pair, 0)),
                                    of[i].share * of[j].share * (i == j ? 1 : 2) };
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
    if (when == NULL || !read_rows(gene, node, false, rows, error)) {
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
        !(pairs != NULL ? read_rows(gene, pairs, false, rows, error)
                        : read_hardy_weinberg(gene, root, rows, error))) {
        return false;
    }
    if (rows->len == 0) {
        return hs_node_fail(root, error, "A gene needs 'founders' or 'hardy_weinberg'.");
    }
    hs_pair_share_t plain = { hs_gene_default_pair(gene, false), 1 };
    gene->founders = gene->absent
                         ? hs_table_new(gene, NULL, &plain, 1)
                         : hs_table_new(gene, NULL, (hs_pair_share_t *) rows->data, rows->len);
    for (size_t i = hs_node_size(cases); i-- > 0;) {
        if (!read_case(gene, hs_node_at(cases, i), catalogue, error)) {
            return false;
        }
    }
    const hs_node_t *splice = hs_node_get(root, "splice");
    gene->never_spliced = splice != NULL && g_strcmp0(splice->text, "never") == 0;
    if (splice != NULL && !gene->never_spliced) {
        g_array_set_size(rows, 0);
        if (!read_rows(gene, splice, false, rows, error)) {
            return false;
        }
        gene->splice =
            hs_table_new(gene, catalogue->sex, (hs_pair_share_t *) rows->data, rows->len);
    }
    return twin == NULL || read_twin(gene, twin, catalogue, error);
}
