/* Rules as decision diagrams, which ask about each gene once and in one order. Diagrams that decide
 * alike are the same node, so comparing pointers compares the rules. */
#pragma once

#include "core/catalogue/rule.h"

typedef struct hs_decision {
    size_t index; /* 0 is "no" and 1 is "yes"; the others count on from there */
    size_t level; /* the gene that it asks about; SIZE_MAX for "no" and "yes" */
    size_t num_branches;
    struct hs_decision *next[];
} hs_decision_t;

/* The nodes that diagrams over one order of genes share. */
typedef struct {
    GPtrArray *nodes; /* hs_decision_t, by index */
    hs_decision_t *no, *yes;
    size_t levels[HS_MAX_GENES]; /* by gene index */
    GPtrArray *examples;         /* by level: a GArray with one hs_pair_t for each branch */
    GPtrArray *rules;
    GPtrArray *blocks; /* the nodes' memory, of which `room` bytes are left at `unused` */
    void *unused;
    size_t room;
    struct hs_decision_memo *memos; /* 2 ^ memo_bits slots */
    size_t memo_bits, num_memos;
    size_t work, most_work; /* in branches looked at */
} hs_decisions_t;

typedef enum { HS_BOTH, HS_EITHER, HS_FIRST_ONLY } hs_logic_t;

hs_decisions_t *hs_decisions_new(size_t most_work);
void hs_decisions_free(hs_decisions_t *self);

/* Asks about the gene after those added so far. Takes `examples`: a pair from each class of pairs
 * that no rule will tell apart. */
void hs_decisions_add_level(hs_decisions_t *self, const hs_gene_t *gene, GArray *examples);

/* Each gene that the rule reads must have a level. */
hs_decision_t *hs_decisions_of_rule(hs_decisions_t *self, const hs_rule_t *rule);
hs_decision_t *hs_decisions_combine(hs_decisions_t *self, hs_logic_t logic, hs_decision_t *a,
                                    hs_decision_t *b);
/* Existential quantification: holds where some pair of the level's gene would make the node hold.
 */
hs_decision_t *hs_decisions_forget(hs_decisions_t *self, hs_decision_t *node, size_t level);

/* The memo table of operations on two indices; NULL for one that is not yet known. A caller numbers
 * its own operations from HS_OWN_OPERATIONS. */
enum { HS_OWN_OPERATIONS = HS_FIRST_ONLY + 4 };
hs_decision_t *hs_decisions_recall(const hs_decisions_t *self, size_t operation, size_t first,
                                   size_t second);
hs_decision_t *hs_decisions_remember(hs_decisions_t *self, size_t operation, size_t first,
                                     size_t second, hs_decision_t *result);

/* If so, the results are meaningless. */
static inline bool
hs_decisions_gave_up(const hs_decisions_t *self)
{
    return self->work > self->most_work;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_decisions_t, hs_decisions_free)
