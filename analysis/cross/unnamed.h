/* Without a pool, a gene that is not named counts as plain. This is what hangs on that. */
#pragma once

#include "analysis/cross/cross.h"

/* The keys, borrowed, of the genes that a parent leaves out: of those that `rule` reads, or for
 * NULL of those that have no plain pair and so are always written. */
GPtrArray *hs_unnamed_genes(const hs_cross_question_t *self, const hs_rule_t *rule);

/* For a wanted foal that never comes: the keys of unnamed genes that could bring it, with none to
 * spare. Empty if no such genes could, and NULL if that cannot be worked out. */
GPtrArray *hs_genes_in_the_way(const hs_cross_question_t *self);

/* The wanted foal's chance for each pair that the parents may have at the genes that are always
 * written, where one is left out and matters. */
typedef struct {
    GPtrArray *keys;     /* of those genes; empty if there are none */
    GPtrArray *genes[2]; /* those that matter in the dam, and in the sire */
    GArray *cases;
    double least, most;
} hs_cases_t;

void hs_cases_init(hs_cases_t *self, const hs_cross_question_t *cross);
void hs_cases_clear(hs_cases_t *self);
/* A table with a row for each dam and a column for each sire. */
void hs_cases_describe(const hs_cases_t *self, hs_answer_t *answer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_cases_t, hs_cases_clear)
