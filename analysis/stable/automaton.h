/* A rule as a chain of steps that each read one gene: its decision diagram, cut into layers. */
#pragma once

#include "analysis/stable/network.h"
#include "core/catalogue/catalogue.h"

typedef struct {
    const hs_gene_t *gene;
    size_t num_states, num_after; /* before the step and after it; 1 at both ends of the chain */
    uint16_t *next;               /* by state, then pair; HS_RULED_OUT where the rule fails */
} hs_step_t;

/* An array of hs_step_t. NULL if the rule is too tangled. */
GArray *hs_automaton_new(const hs_catalogue_t *catalogue, const hs_rule_t *rule);

static inline uint16_t
hs_step_next(const hs_step_t *self, size_t state, hs_pair_t pair)
{
    return self->next[state * self->gene->num_pairs + pair];
}

/* A horse's pair at a gene, or an allele that it gets, within a network. */
typedef struct {
    hs_variable_t *variable; /* NULL if there is one value */
    size_t count;
    const uint16_t *values; /* those that it may have; NULL for all */
} hs_unknown_t;

/* Adds the factor of a step that reads `pair`, and returns the state after it. `state` is what the
 * step before returned, or NULL. */
hs_variable_t *hs_step_constrain(const hs_step_t *self, hs_network_t *network, hs_variable_t *state,
                                 const hs_unknown_t *pair);
