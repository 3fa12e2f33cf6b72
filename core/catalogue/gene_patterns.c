#include "core/catalogue/gene_patterns.h"

#include "core/catalogue/fields.h"
#include "core/text/preparsed.h"

bool
hs_gene_include(hs_node_t *root, GError **error)
{
    const hs_node_t *include = hs_node_get(root, "include");
    if (include == NULL) {
        return true;
    }
    g_autofree char *name = g_strconcat(include->text != NULL ? include->text : "", ".yaml", NULL);
    const hs_embedded_t *file = hs_shared_gene_files;
    while (file->name != NULL && strcmp(file->name, name) != 0) {
        file++;
    }
    if (file->name == NULL) {
        return hs_node_fail(include, error, "core/genes/shared/ has no %s.", name);
    }
    g_autoptr(hs_node_t) shared = hs_node_of_embedded(file, error);
    for (guint i = (guint) hs_node_size(shared); i-- > 0;) {
        if (hs_node_get(root, hs_node_at(shared, i)->key) == NULL) {
            g_ptr_array_add(root->children, g_ptr_array_steal_index(shared->children, i));
        }
    }
    return shared != NULL;
}

/* NULL if there is no such blank. Free with g_free. */
static char *
word_for(const hs_gene_t *gene, char *blank, hs_pair_t pair)
{
    bool later = g_str_has_suffix(blank, "2");
    blank[strlen(blank) - later] = '\0';
    const char *token = gene->alleles[hs_pair_allele(pair, later)];
    if (strcmp(blank, "lower") == 0) {
        return g_ascii_strdown(token, -1);
    }
    if (strcmp(blank, "label") == 0) {
        return g_strdup(hs_field_text(hs_node_get(gene->source, "labels"), token));
    }
    return g_strdup(strcmp(blank, "token") == 0
                        ? token
                        : hs_field_text(hs_node_get(gene->source, "words"), blank));
}

char *
hs_gene_fill(const hs_gene_t *gene, const hs_node_t *text, hs_pair_t pair, GError **error)
{
    const char *rest = NULL;
    if (!hs_node_text(text, &rest, error)) {
        return NULL;
    }
    g_autoptr(GString) filled = g_string_new(NULL);
    for (const char *open; (open = strchr(rest, '<')) != NULL;) {
        size_t length = strcspn(open, ">");
        g_autofree char *blank = g_strndup(open + 1, length - 1);
        g_autofree char *word = open[length] == '>' ? word_for(gene, blank, pair) : NULL;
        if (word == NULL) {
            (void) hs_node_fail(text, error, "%s gives no 'labels' or 'words' entry for <%s>.",
                                gene->key, blank);
            return NULL;
        }
        g_string_append(g_string_append_len(filled, rest, open - rest), word);
        rest = open + length + 1;
    }
    return g_string_free(g_string_append(g_steal_pointer(&filled), rest), false);
}

GArray *
hs_gene_pairs_of(const hs_gene_t *gene, const hs_rule_t *rule)
{
    GArray *pairs = g_array_new(false, false, sizeof(hs_pair_t));
    for (unsigned a = 0; a < gene->num_alleles; a++) {
        for (unsigned b = a; b < gene->num_alleles; b++) {
            hs_pair_t pair = hs_pair(a, b);
            if (rule->kind == HS_RULE_TRUE || hs_rule_has_pair(rule, pair)) {
                g_array_append_val(pairs, pair);
            }
        }
    }
    return pairs;
}
