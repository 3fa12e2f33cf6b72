#include "analysis/compare/genes.h"

#include "core/pool/pool.h"

/* How large a change counts as, beside one of a share. */
static const double WHOLE_GENE = 0.2, PART_OF_GENE = 0.05;

/* NULL if the game lacks it. */
static const hs_gene_t *
gene_of(const hs_catalogue_t *game, const char *key)
{
    const hs_gene_t *gene = hs_catalogue_find(game, key);
    return gene != NULL && gene->kind != HS_KIND_PLAIN && !gene->absent ? gene : NULL;
}

/* Each value of a gene file, by its path. */
static void
add_values(hs_facts_t *facts, const hs_node_t *node, const char *path)
{
    double number = 0;
    if (node->kind == HS_NODE_SCALAR && !node->quoted && hs_parse_decimal(node->text, &number)) {
        hs_facts_number(facts, HS_TOPIC_GENES, number, "%s", path);
    } else if (node->kind == HS_NODE_SCALAR) {
        hs_facts_text(facts, HS_TOPIC_GENES, 0, node->text, "%s", path);
    }
    for (size_t i = 0; i < hs_node_size(node); i++) {
        const hs_node_t *child = hs_node_at(node, i);
        g_autofree char *inner =
            g_strconcat(path, *path != '\0' ? "/" : "",
                        child->key != NULL ? child->key : hs_phrase("%zu", i).text, NULL);
        if (!g_strv_contains(HS_NAMES("notes", "founders"), inner)) {
            add_values(facts, child, inner);
        }
    }
}

static hs_facts_t *
gene_facts(const hs_gene_t *gene, bool with_values)
{
    hs_facts_t *facts = hs_facts_new();
    g_autofree double *shares = g_new(double, gene->num_pairs);
    hs_wild_mare_shares(gene, shares);
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        if (shares[pair] > 0 && !hs_pair_is_default(gene, pair)) {
            g_autofree char *text = hs_gene_pair_text(gene, pair);
            hs_facts_share(facts, HS_TOPIC_GENES, shares[pair], "%s, among Feral Mixed mares",
                           text);
        }
    }
    if (with_values) {
        add_values(facts, gene->source, "");
    }
    return facts;
}

/* Adds the details, and returns whether there are any. */
static bool
compare_gene(GArray *changes, const hs_gene_t *old, const hs_gene_t *new)
{
    guint before = changes->len;
    bool of_files = !old->built_in && !new->built_in;
    g_autoptr(hs_facts_t) was = gene_facts(old, of_files), is = gene_facts(new, of_files);
    hs_changes_add(changes, was, is, new->name);
    return changes->len > before;
}

GPtrArray *
hs_compare_genes(GArray *changes, hs_catalogue_t *const games[2])
{
    GPtrArray *keys = g_ptr_array_new();
    g_autoptr(hs_facts_t) was = hs_facts_new(), is = hs_facts_new();
    for (int side = 0; side < 2; side++) {
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, games[side]->code_order) {
            const hs_gene_t *old = gene_of(games[0], gene->key),
                            *new = gene_of(games[1], gene->key);
            bool both = old != NULL && new != NULL;
            if (gene != (new != NULL ? new : old) || (both && side == 0) ||
                (both && !compare_gene(changes, old, new) && old->built_in == new->built_in)) {
                continue;
            }
            double weight = both ? PART_OF_GENE : WHOLE_GENE;
            hs_facts_text(was, HS_TOPIC_GENERAL, weight, old != NULL ? "present" : "absent",
                          "the gene %s", gene->name);
            hs_facts_text(is, HS_TOPIC_GENERAL, weight,
                          both          ? "changed"
                          : new != NULL ? "present"
                                        : "absent",
                          "the gene %s", gene->name);
            g_ptr_array_add(keys, gene->key);
        }
    }
    hs_changes_add(changes, was, is, NULL);
    return keys;
}
