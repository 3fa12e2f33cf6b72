/* How genes are put together. For the catalogue and its readers only. */
#pragma once

#include "core/catalogue/registry.h"

/* A gene without alleles. */
hs_gene_t *hs_gene_new(const char *key, const char *name);
void hs_gene_free(hs_gene_t *self);
/* Its new pairs are harmless. The caller keeps to HS_MAX_ALLELES. */
hs_allele_t hs_gene_add_allele(hs_gene_t *self, const char *token);
/* A value whose founders are uniform from `low` to `high`, with the game's usual clamp. The pointer
 * holds until the next is added. */
hs_value_spec_t *hs_gene_add_value(hs_gene_t *self, const char *name, double low, double high);

void hs_outcomes_free(hs_outcome_t *outcomes, size_t count);

/* A gene is read in two steps, since its rules may read genes that load after it. */
typedef struct {
    /* Its key, place in the order and alleles. */
    hs_gene_t *(*declare)(hs_node_t *root, GPtrArray *findings, GError **error);
    /* The rest, from its `source`, once every gene is declared. */
    bool (*define)(hs_gene_t *gene, hs_catalogue_t *catalogue, GPtrArray *findings, GError **error);
    hs_syntax_t syntax;
} hs_gene_reader_t;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_gene_t, hs_gene_free)
