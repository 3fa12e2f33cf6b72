/* Founder tables: the share of each pair of one gene. */
#pragma once

#include "core/catalogue/rule.h"

typedef struct {
    hs_pair_t pair;
    double share;
} hs_pair_share_t;

/* A table of pairs for the founders for which `when` holds. */
typedef struct {
    hs_rule_t *when; /* NULL for all others; else HS_RULE_PAIRS on sex or an earlier gene */
    GArray *rows;    /* hs_pair_share_t: distinct pairs, shares above 0 that add up to 1 */
} hs_table_case_t;

/* How founders get one gene. The first case that holds is used; the last has no `when`, and all the
 * others read the same gene. Reference-counted, and never changed once shared. */
struct hs_pair_table {
    size_t num_cases;
    hs_table_case_t *cases;
};

/* A table from rows whose `share` is any weight above 0: repeats add, and the total becomes 1. A
 * sex-linked gene gets a case for each sex, with hs_gene_fit_pair applied, unless `sex` is NULL. */
hs_pair_table_t *hs_table_new(const hs_gene_t *gene, const hs_gene_t *sex,
                              const hs_pair_share_t *rows, size_t num_rows);
/* Puts a case before the table's others. Takes `when`. */
void hs_table_add_case(hs_pair_table_t *self, hs_rule_t *when, const hs_pair_share_t *rows,
                       size_t num_rows);
hs_pair_table_t *hs_table_ref(hs_pair_table_t *self);
void hs_table_unref(hs_pair_table_t *self);
/* The gene that its cases read, or NULL. */
const hs_gene_t *hs_table_depends_on(const hs_pair_table_t *self);
/* The rows for a founder that holds `pair` at that gene. */
const GArray *hs_table_rows(const hs_pair_table_t *self, hs_pair_t pair);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_pair_table_t, hs_table_unref)
