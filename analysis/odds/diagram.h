/* A rule as a decision diagram that asks about each gene once, and about associated genes in a row,
 * so that its chance is one sum over the nodes however many genes it reads. */
#pragma once

#include "analysis/odds/associations.h"
#include "core/catalogue/decision.h"

typedef struct {
    GArray *loci; /* hs_lumped_locus_t, by level; `asked` if some node is left that asks about it */
    /* hs_decision_t by index: "no", "yes", and then the deepest levels first. A node has a branch
     * for each pair of classes. */
    GPtrArray *nodes;
    GPtrArray *memory; /* that they lie in */
    /* Where `given` holds and the rule does, and where `given` holds and the rule does not. */
    const hs_decision_t *holds, *fails;
} hs_diagram_t;

/* `given` may be NULL. Returns NULL if the rule is too tangled. */
hs_diagram_t *hs_diagram_new(const hs_association_t *associations, const hs_rule_t *rule,
                             const hs_rule_t *given);
void hs_diagram_free(hs_diagram_t *self);

static inline hs_lumped_locus_t *
hs_diagram_locus(const hs_diagram_t *self, size_t level)
{
    return &g_array_index(self->loci, hs_lumped_locus_t, level);
}

/* The rule's chance given the other, or NaN if that never holds. mares[level] and stallions[level]
 * have the shares of each asked locus; associated loci have the same mixture. */
double hs_diagram_chance(const hs_diagram_t *self, const hs_mixture_t *const *mares,
                         const hs_mixture_t *const *stallions, double stallion_share);

/* Asks about the locus next, with a branch for each pair of its classes. */
void hs_add_lumped_level(hs_decisions_t *decisions, const hs_lumped_locus_t *lumped);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_diagram_t, hs_diagram_free)
