/* Without a pool, a gene that is not named counts as plain. This is what depends on that. */
#pragma once

#include "analysis/cross/cross.h"

enum { HS_MOST_UNNAMED_LISTED = 6 };

/* The keys, borrowed, of the genes that a parent leaves out: of those that `rule` reads, or for
 * NULL of those that have no plain pair and so are always written. */
GPtrArray *hs_unnamed_genes(const hs_cross_question_t *self, const hs_rule_t *rule);

/* For a wanted foal that never comes: the keys of unnamed genes that could bring it, with none to
 * spare. Empty if no such genes could, and NULL if that cannot be worked out. */
GPtrArray *hs_unnamed_genes_needed(const hs_cross_question_t *self);

/* If a gene that is always written is left out and matters, says so after `caveat`, with the wanted
 * foal's chance for each pair that the parents may have. `share` is its chance with plain pairs. */
bool hs_describe_by_parents(const hs_cross_question_t *self, double share, const char *caveat,
                            hs_answer_t *answer);
