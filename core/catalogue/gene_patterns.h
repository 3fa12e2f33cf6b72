/* What lets a gene's file say a thing once: shared fields, and texts with blanks. */
#pragma once

#include "core/catalogue/registry.h"

/* Adds to `root` the fields that it lacks from the file of core/genes/shared/ that it includes. */
bool hs_gene_include(hs_node_t *root, GError **error);

/* The text with its blanks filled: <token>, <lower> and <label> from the pair's earlier allele, the
 * same with a 2 from its later one, and any other from the gene's `words`. Free with g_free. */
char *hs_gene_fill(const hs_gene_t *gene, const hs_node_t *text, hs_pair_t pair, GError **error);

/* The pairs that the rule holds, which reads no other gene, as hs_pair_t in declared order. */
GArray *hs_gene_pairs_of(const hs_gene_t *gene, const hs_rule_t *rule);
