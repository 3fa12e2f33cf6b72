#include "core/catalogue/fields.h"

#include "core/catalogue/lookup.h"
#include "core/catalogue/selector.h"

const char *
hs_field_text(const hs_node_t *map, const char *key)
{
    const hs_node_t *node = hs_node_get(map, key);
    return node != NULL ? node->text : NULL;
}

const char *
hs_field_required(const hs_node_t *map, const char *key, GError **error)
{
    const hs_node_t *node = hs_node_require(map, key, error);
    const char *text = NULL;
    return hs_node_text(node, &text, error) ? text : NULL;
}

bool
hs_field_texts(const hs_node_t *node, GError **error)
{
    const char *text = NULL;
    bool list = node != NULL && node->kind == HS_NODE_LIST;
    bool read = list || hs_node_text(node, &text, error);
    for (size_t i = 0; read && list && i < hs_node_size(node); i++) {
        read = hs_node_text(hs_node_at(node, i), &text, error);
    }
    return read;
}

void
hs_field_drop_nulls(const hs_node_t *map, const char *const *fields)
{
    for (size_t i = hs_node_size(map); i-- > 0;) {
        const hs_node_t *field = hs_node_at(map, i);
        if (field->key != NULL && !field->quoted && g_strcmp0(field->text, "null") == 0 &&
            g_strv_contains(fields, field->key)) {
            g_ptr_array_remove_index(map->children, (guint) i);
        }
    }
}

char **
hs_field_words(const hs_node_t *node)
{
    return g_strsplit(node != NULL && node->text != NULL ? node->text : "", " ", -1);
}

hs_rule_t *
hs_field_selector(const hs_catalogue_t *catalogue, const hs_node_t *node, const char *text,
                  GError **error)
{
    g_autoptr(hs_selector_t) selector =
        hs_selector_parse(catalogue, text != NULL ? text : "", error);
    if (selector == NULL) {
        hs_node_locate(node, error);
        return NULL;
    }
    return hs_rule_ref(selector->rule);
}

hs_rule_t *
hs_field_pairs(const hs_gene_t *gene, const hs_node_t *node, GError **error)
{
    return hs_field_patterns(gene, node, node != NULL && node->text != NULL ? node->text : "",
                             error);
}

hs_rule_t *
hs_field_patterns(const hs_gene_t *gene, const hs_node_t *node, const char *text, GError **error)
{
    g_auto(GStrv) patterns = g_strsplit(text, " ", -1);
    g_autoptr(hs_rule_t) any = hs_rule_constant(false);
    for (char **pattern = patterns; *pattern != NULL; pattern++) {
        hs_rule_t *rule = hs_rule_pattern(gene, *pattern, error);
        if (rule == NULL) {
            hs_node_locate(node, error);
            return NULL;
        }
        any = hs_rule_or(any, rule);
    }
    return g_steal_pointer(&any);
}

const hs_gene_t *
hs_field_gene(const hs_catalogue_t *catalogue, const hs_node_t *node, const char *key,
              GError **error)
{
    const hs_gene_t *gene = hs_catalogue_require(catalogue, key != NULL ? key : "", error);
    return gene != NULL || hs_node_propagate(node, error) ? gene : NULL;
}

bool
hs_field_allele(const hs_gene_t *gene, const hs_node_t *node, const char *text, hs_allele_t *allele,
                GError **error)
{
    return hs_gene_parse_allele(gene, text, allele, error) || hs_node_propagate(node, error);
}

bool
hs_field_pair(const hs_gene_t *gene, const hs_node_t *node, const char *text, hs_pair_t *pair,
              GError **error)
{
    return hs_gene_parse_pair(gene, text, pair, error) || hs_node_propagate(node, error);
}
