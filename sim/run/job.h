/* A study made ready to run: a model, the datasets and a cost for each of its points. */
#pragma once

#include "sim/run/shard.h"

typedef struct {
    const hs_study_t *study;
    const hs_sources_t *sources;
    hs_model_t **models; /* by point */
    hs_schema_t *schemas;
    hs_cost_model_t *costs;
    char *fingerprint; /* of all that its numbers depend on but the seed */
} hs_job_t;

/* Borrows both arguments. It lowers a default number of replicates where most tries fail. */
hs_job_t *hs_job_new(const hs_study_t *study, const hs_sources_t *sources, GError **error);
void hs_job_free(hs_job_t *self);

/* The point's share of all the work. */
double hs_job_share(const hs_job_t *self, size_t point);
/* Whether one of the threads should have the point to itself: it takes little memory, and too
 * little of the work to keep the others waiting. */
bool hs_job_point_is_small(const hs_job_t *self, size_t point, int threads);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_job_t, hs_job_free)
