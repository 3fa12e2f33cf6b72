/* A design in the making: the exact odds of its targets as a function of its levers. Each target's
 * diagram is built once, and only a changed lever's shares are worked out again. */
#pragma once

#include "analysis/design/lever.h"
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
} hs_brief_t;

/* Sets the generations that stand for the brief's, and returns how many they are. */
size_t hs_brief_generations(const hs_brief_t *self, uint64_t generations[HS_MAX_AIMS]);

/* One target in one generation. */
typedef struct {
    const hs_target_t *target;
    size_t moment;
    const hs_diagram_t *diagram;
    const hs_mixture_t **horses[2];
    double share; /* as last worked out */
} hs_gauge_t;

typedef struct {
    hs_brief_t brief;
    GArray *levers; /* hs_lever_t */
    GArray *gauges; /* hs_gauge_t */
    /* The moved genes that cannot be in balance are taken to stay as they are in the founders. */
    bool frozen;
    bool fixed[HS_MAX_GENES]; /* a target reads it, but it is locked or in a count group */
    size_t num_simplified;    /* levers so far; each of the others may take a fit */

    size_t num_moments; /* the generations, and then the founders' foals as conceived */
    uint64_t generations[HS_MAX_AIMS + 1];
    hs_pool_t *pool;
    GPtrArray *odds, *diagrams, *views;
} hs_sketch_t;

hs_sketch_t *hs_sketch_new(const hs_brief_t *brief, GError **error);
void hs_sketch_free(hs_sketch_t *self);

static inline hs_lever_t *
hs_sketch_lever(const hs_sketch_t *self, size_t index)
{
    return &g_array_index(self->levers, hs_lever_t, index);
}

static inline hs_gauge_t *
hs_sketch_gauge(const hs_sketch_t *self, size_t index)
{
    return &g_array_index(self->gauges, hs_gauge_t, index);
}

/* Takes note that a lever has changed. `rows` stands in for its own table, unless it is NULL. */
void hs_sketch_update(hs_sketch_t *self, size_t index, const GArray *rows);
/* Works out every gauge's share, and returns the worst hs_target_miss. */
double hs_sketch_measure(hs_sketch_t *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_sketch_t, hs_sketch_free)
