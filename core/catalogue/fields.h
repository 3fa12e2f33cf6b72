/* The kinds of field that gene and class files are made of. Texts are borrowed from the tree. */
#pragma once

#include "core/catalogue/registry.h"

/* NULL if the map lacks it. */
const char *hs_field_text(const hs_node_t *map, const char *key);
const char *hs_field_required(const hs_node_t *map, const char *key, GError **error);
/* Whether it is a text, a list of texts, or NULL. */
bool hs_field_texts(const hs_node_t *node, GError **error);
/* Takes out those of the NULL-ended `fields` that are null, which the game takes for absent. */
void hs_field_drop_nulls(const hs_node_t *map, const char *const *fields);
/* The words of a scalar; none for anything else. Free with g_strfreev. */
char **hs_field_words(const hs_node_t *node);
/* The rule of pair patterns with spaces between them. */
hs_rule_t *hs_field_pairs(const hs_gene_t *gene, const hs_node_t *node, GError **error);

/* These read a node's key or text, and put its place before an error. */
hs_rule_t *hs_field_selector(const hs_catalogue_t *catalogue, const hs_node_t *node,
                             const char *text, GError **error);
hs_rule_t *hs_field_patterns(const hs_gene_t *gene, const hs_node_t *node, const char *text,
                             GError **error);
const hs_gene_t *hs_field_gene(const hs_catalogue_t *catalogue, const hs_node_t *node,
                               const char *key, GError **error);
bool hs_field_allele(const hs_gene_t *gene, const hs_node_t *node, const char *text,
                     hs_allele_t *allele, GError **error);
bool hs_field_pair(const hs_gene_t *gene, const hs_node_t *node, const char *text, hs_pair_t *pair,
                   GError **error);
