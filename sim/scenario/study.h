/* A scenario file as a whole: its catalogue, its seed, and the grid of its sweep. */
#pragma once

#include "sim/scenario/scenario.h"

/* A file's scenarios: one, or one for each point of its sweep. */
typedef struct {
    hs_catalogue_t *catalogue;
    char *path;
    char **gene_paths; /* from outside the file */
    char *name;
    bool has_seed;
    uint64_t seed;
    GPtrArray *points;       /* hs_scenario_t */
    char **sweep_fields;     /* NULL without a sweep */
    GPtrArray *sweep_values; /* for each point, its value of each field, NULL-ended */
} hs_study_t;

/* Reads the scenario at `path`, and all that it names, through `sources`. `gene_paths` is NULL or
 * NULL-ended. */
hs_study_t *hs_study_load(const char *path, const char *const *gene_paths, hs_sources_t *sources,
                          GPtrArray *findings, GError **error);
void hs_study_free(hs_study_t *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_study_t, hs_study_free)
