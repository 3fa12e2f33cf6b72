/* A job run into a results file: in shards that are saved as they go, by one process or several.
 * Every rank breeds, and rank 0 publishes. */
#pragma once

#include "sim/run/job.h"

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
    /* Writes a point's checks. Threads call it for several points at once. */
    void (*judge)(const hs_job_t *job, size_t point, hs_totals_t totals, hs_sink_t *sink);
    const hs_communicator_t *comm;
} hs_job_options_t;

/* Whether the options' output already holds this job, whole, with no newer run under way. It
 * clears away what a run that was killed at its very end left behind. */
bool hs_job_finished(const hs_job_t *self, const hs_job_options_t *options);

/* An error if a file is there that no run could have left. */
bool hs_check_resumable(const char *output, GError **error);

typedef struct hs_execution hs_execution_t;

/* Borrows both. */
hs_execution_t *hs_execution_new(hs_job_t *job, const hs_job_options_t *options);
/* Keeps on disk what could be resumed. */
void hs_execution_free(hs_execution_t *self);

/* A rank that fails returns at once, without waiting for the others. */
bool hs_execution_breed(hs_execution_t *self, GPtrArray *findings, GError **error);
/* Whether an earlier run left the file whole, so that it only needs publishing. */
bool hs_execution_is_sealed(const hs_execution_t *self);
/* Adds up the points that were bred in several shards, and gives the file its checksum and name. */
bool hs_execution_publish(hs_execution_t *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_execution_t, hs_execution_free)
