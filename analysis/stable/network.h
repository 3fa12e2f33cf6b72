/* A distribution given as a product of factors, which knows nothing of horses.
 *
 * Solving it first rules out the values that some factor lacks. What is left falls into independent
 * components, each summed exactly where the work allows, and otherwise sampled (component.h). */
#pragma once

#include "analysis/stable/factor.h"
#include "core/random.h"

typedef struct {
    double work;  /* the rows that summing a component may take, beside some for each of its own */
    size_t draws; /* of a component that takes more; with 0 it is left unsolved */
    bool total_only; /* nothing but `log_total` will be read */
    hs_random_t *random;
} hs_effort_t;

typedef enum { HS_SOLVED, HS_CONTRADICTORY, HS_UNSOLVED } hs_solution_t;

typedef struct {
    GPtrArray *variables, *factors, *components;
    GHashTable *imported;
    double log_total;    /* of the product, summed over all values */
    double log_variance; /* of that, where it is sampled */
    double work;         /* that solving it took */
    double draws;        /* the independent draws that its poorest sample is worth; else infinite */
} hs_network_t;

hs_network_t *hs_network_new(void);
void hs_network_free(hs_network_t *self);

hs_variable_t *hs_network_variable(hs_network_t *self, size_t size);

/* A factor that is being filled. A NULL variable is a constant, and gets no column. */
typedef struct {
    hs_variable_t *variables[3];
    hs_factor_t *factor;
} hs_factor_rows_t;

hs_factor_rows_t hs_network_factor(hs_network_t *self, hs_variable_t *a, hs_variable_t *b,
                                   hs_variable_t *c);
/* Rows with the same values add up. */
void hs_factor_rows_add(const hs_factor_rows_t *self, size_t a, size_t b, size_t c, double weight);

/* Call it once. */
hs_solution_t hs_network_solve(hs_network_t *self, const hs_effort_t *effort);

bool hs_variable_is_exact(const hs_variable_t *self);
/* Sets values[index] for each variable that has a component. */
void hs_network_draw(const hs_network_t *self, hs_random_t *random, uint16_t *values);

/* A copy of a variable that has an exact component in a solved network. Copies keep their joint
 * distribution, so with further factors the total is the mean of their product. */
hs_variable_t *hs_network_import(hs_network_t *self, const hs_variable_t *variable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_network_t, hs_network_free)
