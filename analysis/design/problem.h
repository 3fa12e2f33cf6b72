/* A design in the making: the exact odds of its targets as a function of its parameters. Each
 * target's diagram is built once, and only a changed parameter's shares are worked out again. */
#pragma once

#include "analysis/design/parameter.h"
#include "analysis/design/target.h"
#include "core/progress.h"

enum { HS_MAX_AIMS = 4 };

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_pool_t *pool;
    const hs_target_t *targets;
    size_t num_targets;
    const bool *locked; /* by gene index */
    bool lasting;       /* the targets are for every generation, else for `generation` */
    uint64_t generation;
    hs_progress_t *progress;
} hs_targets_t;

/* Sets the generations that stand for the brief's, and returns how many they are. */
size_t hs_targets_generations(const hs_targets_t *self, uint64_t generations[HS_MAX_AIMS]);

/* One target in one generation. */
typedef struct {
    const hs_target_t *target;
    size_t moment;
    const hs_diagram_t *diagram;
    const hs_mixture_t **horses[2];
    double share; /* as last worked out */
} hs_constraint_t;

typedef struct {
    hs_targets_t brief;
    GArray *parameters;  /* hs_parameter_t */
    GArray *constraints; /* hs_constraint_t */
    /* The moved genes that cannot be in balance are taken to stay as they are in the founders. */
    bool frozen;
    bool fixed[HS_MAX_GENES]; /* a target reads it, but it is locked or in a count group */
    size_t num_simplified;    /* parameters so far; each of the others may take a fit */

    size_t num_moments; /* the generations, and then the founders' foals as conceived */
    uint64_t generations[HS_MAX_AIMS + 1];
    hs_pool_t *pool;
    GPtrArray *odds, *diagrams, *views;
} hs_problem_t;

hs_problem_t *hs_problem_new(const hs_targets_t *brief, GError **error);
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

/* Takes note that a parameter has changed. `rows` stands in for its own table, unless it is NULL.
 */
void hs_problem_update(hs_problem_t *self, size_t index, const GArray *rows);
/* Works out every constraint's share, and returns the worst hs_target_miss. */
double hs_problem_measure(hs_problem_t *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_problem_t, hs_problem_free)
