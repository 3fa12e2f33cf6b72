/* The optimisation problem: the exact odds of its targets as a function of its parameters. Each
 * target's diagram is built once, and only a changed parameter's shares are worked out again. */
#pragma once

#include "analysis/design/parameter.h"
#include "analysis/design/target.h"
#include "analysis/odds/exact.h"

enum { HS_MAX_CHECKED = 4 };

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_pool_t *pool;
    const hs_target_t *list;
    size_t count;
    const bool *locked; /* by gene index */
    bool lasting;       /* the targets are for every generation, else for `generation` */
    uint64_t generation;
    hs_progress_t *progress;
} hs_targets_t;

/* Sets the generations that the targets are checked in, and returns how many they are. */
size_t hs_targets_generations(const hs_targets_t *self, uint64_t generations[HS_MAX_CHECKED]);

/* One target in one generation. */
typedef struct {
    const hs_target_t *target;
    size_t time;
    const hs_diagram_t *diagram;
    const hs_mixture_t *horses[2][HS_MAX_GENES]; /* by sex and level */
    double share;                                /* as last worked out */
} hs_constraint_t;

typedef struct {
    hs_targets_t targets;
    GArray *parameters;  /* hs_parameter_t */
    GArray *constraints; /* hs_constraint_t */
    /* Fitted genes that have no equilibrium are taken to stay as they are in the founders. */
    bool relaxed;
    bool excluded[HS_MAX_GENES]; /* a target reads it, but it is locked or in a count group */
    size_t num_simplified;       /* parameters so far; each of the others may take a fit */

    size_t num_times; /* the generations, and then the founders' foals as conceived */
    uint64_t generations[HS_MAX_CHECKED + 1];
    hs_pool_t *pool;
    GPtrArray *odds, *diagrams;
    GArray *marginals;
} hs_problem_t;

hs_problem_t *hs_problem_new(const hs_targets_t *targets, GError **error);
void hs_problem_free(hs_problem_t *self);

static inline hs_parameter_t *
hs_problem_parameter(const hs_problem_t *self, size_t index)
{
    return &g_array_index(self->parameters, hs_parameter_t, index);
}

static inline hs_constraint_t *
hs_problem_constraint(const hs_problem_t *self, size_t index)
{
    return &g_array_index(self->constraints, hs_constraint_t, index);
}

/* Call when a parameter has changed. */
void hs_problem_update(hs_problem_t *self, size_t index);
/* Works out every constraint's share, and returns the worst hs_target_error. */
double hs_problem_evaluate(hs_problem_t *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_problem_t, hs_problem_free)
