/* A look reads a hundred genes, but most of them each by itself. This takes it apart. */
#pragma once

#include "analysis/stable/automaton.h"

typedef struct {
    bool *possible[HS_MAX_GENES]; /* by gene index, then pair; NULL for all pairs */
    GPtrArray *automata;          /* what else must hold; no two read one gene */
    const GArray *automaton_of[HS_MAX_GENES];
} hs_look_parts_t;

/* NULL if the rule is too tangled. */
hs_look_parts_t *hs_look_parts_new(const hs_catalogue_t *catalogue, const hs_rule_t *look);
void hs_look_parts_free(hs_look_parts_t *self);
