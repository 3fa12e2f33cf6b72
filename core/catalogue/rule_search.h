/* Whether any horse can satisfy a rule. */
#pragma once

#include "core/catalogue/rule.h"

/* Splits each class of the gene's pairs in two by an HS_RULE_PAIRS rule. class_of[pair] counts from
 * 0. */
void hs_rule_split_classes(const hs_rule_t *self, unsigned *class_of);
/* The classes that those of `tests` which read the gene split its pairs into. Free with g_free. */
unsigned *hs_pair_classes(const GPtrArray *tests, const hs_gene_t *gene);
/* The first `possible` pair of each class, as hs_pair_t. NULL allows every pair. */
GArray *hs_class_examples(const hs_gene_t *gene, const unsigned *class_of, const bool *possible);

/* The gene's one `possible` pair; -1 if it has more, or none. */
int hs_only_pair(const hs_gene_t *gene, const bool *possible);

/* Whether some horse satisfies it, when gene g may hold pair p if possible[g->index][p]. A rule too
 * tangled to decide quickly counts as satisfiable. NULL, for `possible` or for one gene, allows
 * every pair. */
bool hs_rule_can_hold(const hs_rule_t *self, bool *const *possible);

/* Holds where `when` does and none of the `earlier` rules do. Borrows them all. */
hs_rule_t *hs_rule_first_match(const hs_rule_t *when, const GPtrArray *earlier);
