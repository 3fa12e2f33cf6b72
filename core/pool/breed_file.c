#include "core/pool/breed_file.h"

#include "core/pool/breed_genes.h"
#include "core/pool/breed_labels.h"
#include "core/pool/breed_stats.h"

/* What a breed and a strain both have. */
static void
read_genetics(hs_breed_reader_t *self, const hs_node_t *node, hs_strain_t *strain)
{
    hs_breed_read_each(self, hs_node_get(node, "stats"), HS_NODE_MAP, hs_breed_read_stat, strain);
    hs_breed_read_each(self, hs_node_get(node, "genes"), HS_NODE_MAP, hs_breed_read_gene, strain);
}

static bool
read_strain(hs_breed_reader_t *self, const hs_node_t *node, const hs_strain_t *common,
            hs_pool_t *strains, GError **error)
{
    const char *name = NULL;
    double weight = 1;
    if (!hs_node_fields(node, HS_NAMES("name", "weight", "genes", "stats"), error) ||
        !hs_node_require(node, "name", error) ||
        !hs_node_text(hs_node_get(node, "name"), &name, error) ||
        !hs_node_number(hs_node_get(node, "weight"), &weight, error)) {
        return false;
    }
    if (weight > 0) {
        read_genetics(self, node, hs_pool_add_strain(strains, common, name, weight));
    } else {
        hs_breed_warn(self, hs_node_get(node, "weight"), "no-weight",
                      "the strain '%s' has the weight %g, so the game drops it.", name, weight);
    }
    return true;
}

/* Their shares are still weights. */
static hs_pool_t *
read_strains(hs_breed_reader_t *self, const hs_strain_t *common)
{
    const hs_node_t *list = hs_node_get(self->root, "strains");
    hs_pool_t *strains = hs_pool_new(NULL, NULL);
    GError *error = NULL;
    if (hs_node_expect(list, HS_NODE_LIST, &error) &&
        (hs_node_size(list) <= HS_MAX_STRAINS ||
         hs_node_fail(list, &error, "a breed may have at most %d strains.", HS_MAX_STRAINS))) {
        for (size_t i = 0; i < hs_node_size(list); i++) {
            read_strain(self, hs_node_at(list, i), common, strains, &error);
            hs_breed_reject(self, &error);
        }
    }
    hs_breed_reject(self, &error);
    if (strains->strains->len == 0) {
        hs_pool_add_strain(strains, common, NULL, 1);
    }
    return strains;
}

static void
fill_unnamed(hs_breed_reader_t *self, hs_strain_t *strain, const bool *grouped)
{
    for (size_t i = 0; i < self->catalogue->genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->genes, i);
        bool named = strain->tables[i] != NULL || grouped[i];
        bool keeps_wild_table = gene->phase == HS_NATURAL &&
                                (gene->kind == HS_KIND_PERFORMANCE ||
                                 gene->kind == HS_KIND_FERTILITY || gene->kind == HS_KIND_OTHER);
        if (!named && keeps_wild_table) {
            strain->tables[i] = hs_table_ref(gene->founders);
        } else if (!named && gene->kind == HS_KIND_BODY_STAT) {
            hs_breed_apply_stat(strain, gene, self->catalogue->sex);
        } else if (gene->kind == HS_KIND_BODY_STAT && strain->written_stats[gene->stat].given) {
            hs_breed_warn(self, self->named[i], "stat-and-pool",
                          "this pool of %s wins over '%s' under 'stats', which has no effect here.",
                          gene->key, hs_stat_names[gene->stat]);
        }
    }
}

static void
finish_strains(hs_breed_reader_t *self, hs_pool_t *pool, const hs_strain_t *common)
{
    bool grouped[HS_MAX_GENES] = { false };
    HS_FOR_EACH_POINTER (const hs_count_group_t, group, common->count_groups) {
        for (size_t locus = 0; locus < group->num_loci; locus++) {
            grouped[group->genes[locus]->index] = true;
        }
    }
    long double total = 0; /* which no sum of doubles overflows */
    for (size_t i = 0; i < pool->strains->len; i++) {
        total += hs_pool_strain(pool, i)->share;
    }
    HS_FOR_EACH_POINTER (hs_strain_t, strain, pool->strains) {
        strain->share = (double) (strain->share / total);
        for (size_t group = 0; group < common->count_groups->len; group++) {
            g_ptr_array_add(strain->count_groups,
                            g_rc_box_acquire(common->count_groups->pdata[group]));
        }
        g_array_append_vals(strain->bands, common->bands->data, common->bands->len);
        fill_unnamed(self, strain, grouped);
    }
}

hs_pool_t *
hs_breed_read(hs_catalogue_t *catalogue, const hs_node_t *root, GPtrArray *findings, GError **error)
{
    if (!hs_node_expect(root, HS_NODE_MAP, error)) {
        return NULL;
    }
    if (hs_node_get(root, "expressions") != NULL && hs_node_get(root, "id") == NULL) {
        (void) hs_node_fail(root, error, "this is a gene file, not a breed. Give it with --genes.");
        return NULL;
    }
    g_autoptr(GPtrArray) unknown_keys = g_ptr_array_new();
    hs_breed_reader_t reader = {
        .catalogue = catalogue, .root = root, .findings = findings, .unknown_keys = unknown_keys
    };
    hs_breed_check_labels(&reader);
    g_autoptr(hs_pool_t) breed = hs_pool_plain();
    hs_strain_t *common = hs_pool_strain(breed, 0);
    read_genetics(&reader, root, common);
    g_autoptr(hs_pool_t) strains = read_strains(&reader, common);
    /* These come last, since they are judged by the genes that the pools named. */
    hs_breed_read_each(&reader, hs_node_get(root, "count_groups"), HS_NODE_LIST,
                       hs_breed_read_count_group, common);
    hs_breed_read_each(&reader, hs_node_get(root, "bands"), HS_NODE_MAP, hs_breed_read_bands,
                       common);
    if (reader.error != NULL) {
        g_free(reader.rejection);
        g_propagate_error(error, reader.error);
        return NULL;
    }
    hs_pool_t *pool = hs_breed_labelled_pool(root);
    g_ptr_array_extend_and_steal(pool->strains, g_ptr_array_ref(strains->strains));
    finish_strains(&reader, pool, common);
    hs_breed_note_unknown(&reader);
    pool->rejection = reader.rejection;
    pool->short_key = g_strdup(reader.short_key);
    pool->file = hs_node_copy(root);
    return pool;
}
