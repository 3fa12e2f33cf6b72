/* Variables of a network that depend on each other, and the two ways to solve them. */
#pragma once

#include "analysis/stable/network.h"

/* How to draw a variable once those that it is `given` are drawn. */
typedef struct {
    hs_variable_t *variable;
    hs_scope_t given;
    hs_factor_t *table;
    size_t column;        /* the variable's */
    hs_row_index_t index; /* by `given` */
} hs_conditional_t;

typedef struct hs_component {
    GPtrArray *variables; /* by index */
    GPtrArray *factors;   /* borrowed, until it is solved */
    double log_total;
    /* If exact: hs_conditional_t in the order of elimination, so to be drawn from the last. */
    GArray *conditionals;
    GHashTable *conditional_of; /* by variable */
    /* If sampled. */
    size_t num_draws;
    uint16_t *draws; /* by variable, then draw */
    double worth;    /* in independent draws */
} hs_component_t;

/* The variable's place in `variables`. */
size_t hs_component_place(const hs_component_t *self, const hs_variable_t *variable);

/* Takes the table. */
hs_conditional_t hs_conditional(hs_variable_t *variable, hs_factor_t *table);
void hs_conditional_clear(hs_conditional_t *self);
/* Draws a value for that key of `given`. Returns the weight of the key's rows, which may be 0. */
double hs_conditional_draw(const hs_conditional_t *self, size_t key, hs_random_t *random,
                           uint16_t *value);

/* Variable elimination, which geneticists call peeling. Takes what it uses from `work`. */
hs_solution_t hs_component_peel(hs_component_t *self, bool total_only, double *work);
/* Sequential importance sampling. HS_UNSOLVED if no draw fits all the factors. */
hs_solution_t hs_component_sample(hs_component_t *self, size_t draws, hs_random_t *random);
