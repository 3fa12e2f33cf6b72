/* How genes and classes are put together. For the catalogue and its readers only. */
#pragma once

#include "core/catalogue/catalogue.h"

/* A gene without alleles. */
hs_gene_t *hs_gene_new(const char *key, const char *name);
void hs_gene_free(hs_gene_t *self);
/* Its new pairs are harmless. The caller keeps to HS_MAX_ALLELES. */
hs_allele_t hs_gene_add_allele(hs_gene_t *self, const char *token);
/* A value whose founders are uniform from `low` to `high`, with the game's usual clamp. The pointer
 * holds until the next is added. */
hs_value_spec_t *hs_gene_add_value(hs_gene_t *self, const char *name, double low, double high);
/* Sets the members of an allele, a group or `_` in `members`, which has an entry for each allele.
 */
bool hs_gene_mark_alleles(const hs_gene_t *self, const char *token, bool *members, GError **error);

/* The two sides of "A/a"; `key` is for the error. Free with g_strfreev. */
char **hs_pair_split(const char *key, const char *text, GError **error);

void hs_outcomes_free(hs_outcome_t *outcomes, size_t count);
/* Holds where `when` does and none of the `earlier` rules do. Borrows them all. */
hs_rule_t *hs_rule_first_match(const hs_rule_t *when, const GPtrArray *earlier);

/* A table without cases: add the one without a `when` first. */
hs_pair_table_t *hs_table_empty(void);
/* Puts a case before the table's others. Takes `when`. */
void hs_table_add_case(hs_pair_table_t *self, hs_rule_t *when, const hs_pair_share_t *rows,
                       size_t num_rows);

/* A gene is read in two steps, since its rules may read genes that load after it. */
typedef struct {
    /* Its key, place in the order and alleles. */
    hs_gene_t *(*declare)(const hs_node_t *root, GPtrArray *findings, GError **error);
    /* The rest, once every gene is declared. */
    bool (*define)(hs_gene_t *gene, const hs_node_t *root, hs_catalogue_t *catalogue,
                   GPtrArray *findings, GError **error);
    hs_syntax_t syntax;
} hs_gene_reader_t;

extern const hs_gene_reader_t hs_gene_data_reader; /* our files in core/genes/ */
extern const hs_gene_reader_t hs_gene_file_reader; /* the game's gene files */

/* Parts of the game's gene files. */

bool hs_gene_file_expressions(hs_gene_t *gene, const hs_node_t *root, hs_catalogue_t *catalogue,
                              GError **error);
/* The declared knobs, then those that layers hold as {"min", "max"}. */
bool hs_gene_file_knobs(hs_gene_t *gene, const hs_node_t *root, GError **error);
/* The text of a field that must be there; borrowed. */
const char *hs_gene_file_text(const hs_node_t *map, const char *key, GError **error);
/* A text or a list of texts, or NULL. */
bool hs_gene_file_texts(const hs_node_t *node, GError **error);

/* Parts of our own format. */

/* The rule of a selector. */
hs_rule_t *hs_data_selector(const hs_catalogue_t *catalogue, const hs_node_t *node,
                            const char *text, GError **error);
/* The rule of pair patterns with spaces between them. */
hs_rule_t *hs_data_pairs(const hs_gene_t *gene, const hs_node_t *node, GError **error);
/* A copy of the map's field, or NULL if it has none. */
char *hs_data_text(const hs_node_t *map, const char *key);
bool hs_data_labs(hs_gene_t *gene, const hs_node_t *labs, GError **error);
bool hs_data_outcomes(hs_gene_t *gene, const hs_node_t *root, const hs_catalogue_t *catalogue,
                      GError **error);
bool hs_data_founders(hs_gene_t *gene, const hs_node_t *root, const hs_catalogue_t *catalogue,
                      GError **error);

/* Fills `self`, which is zeroed, from a file in core/classes/. Clear it either way. */
bool hs_class_read(hs_classification_t *self, const hs_node_t *root,
                   const hs_catalogue_t *catalogue, GError **error);
void hs_class_clear(hs_classification_t *self);
/* The pattern with `name` in place of its *. Free with g_free. */
char *hs_class_fill(const char *pattern, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_gene_t, hs_gene_free)
