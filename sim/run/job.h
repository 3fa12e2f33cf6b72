/* A study run into a results file: in shards that are saved as they go, by one process or
 * several. */
#pragma once

#include "sim/run/communicator.h"
#include "sim/run/shard.h"

typedef struct {
    const hs_study_t *study;
    const hs_sources_t *sources;
    hs_model_t **models; /* by point */
    hs_schema_t *schemas;
    hs_cost_model_t *works;
    char *fingerprint; /* of all that its numbers depend on but the seed */
} hs_job_t;

typedef struct {
    const char *output;
    bool replace;
    /* Saved work of the same scenario and seed is always taken up. With `resume`, so is work whose
     * seed was drawn, and work of another scenario is an error; without, that is thrown away. */
    bool resume;
    bool has_seed;
    uint64_t seed;
    double save_seconds;
    hs_thread_options_t threading;
    const hs_communicator_t *comm; /* NULL for one process */
    /* Called on rank 0 with each point's sums, to write its checks. */
    void (*judge)(const hs_job_t *job, size_t point, hs_totals_t totals, hs_sink_t *sink);
} hs_job_options_t;

/* Borrows both arguments. It lowers a default number of replicates where most tries fail. */
hs_job_t *hs_job_new(const hs_study_t *study, const hs_sources_t *sources, GError **error);
void hs_job_free(hs_job_t *self);

/* Whether the options's output already holds this job, whole, with no newer run under way. It
 * clears away what a run that was killed at its very end left behind. */
bool hs_job_finished(const hs_job_t *self, const hs_job_options_t *options);

/* Every rank of a team calls it with the same options. The file is there when it returns true on
 * rank 0. A rank that fails returns at once, without waiting for the others. */
bool hs_job_run(hs_job_t *self, const hs_job_options_t *options, GPtrArray *findings,
                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_job_t, hs_job_free)
