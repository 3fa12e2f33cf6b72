/* Reading a results file. */
#pragma once

#include "core/system/files.h"
#include "sim/results/schema.h"
#include "sim/scenario/study.h"

static inline size_t
hs_array_index(const hs_array_t *self, const size_t at[HS_MAX_RANK])
{
    size_t index = 0;
    for (int level = 0; level < HS_MAX_RANK; level++) {
        index = index * self->shape[level] + at[level];
    }
    return index;
}

/* hs_number_at(frequencies, herd, record, label) */
#define hs_number_at(array, ...)                                                                   \
    ((array)->numbers[hs_array_index(array, (size_t[HS_MAX_RANK]){ __VA_ARGS__ })])
#define hs_text_at(array, ...)                                                                     \
    ((array)->texts[hs_array_index(array, (size_t[HS_MAX_RANK]){ __VA_ARGS__ })])

void hs_array_free(hs_array_t *self);

struct hs_results {
    char *path;
    char *version;     /* of the herdsim that wrote it */
    char *fingerprint; /* of all that its numbers depend on but the seed; NULL from 0.1.0 */
    bool trusted;      /* its checksum is right, or it was just written */
    uint64_t seed;
    const hs_study_t *study;
    hs_sources_t *sources; /* the stored files */

    int64_t file;
    const hs_schema_t *schemas; /* by point, if this process wrote it */
    hs_fd_t bytes;              /* the file again, to read by those */
    hs_study_t *own_study;
    hs_array_t **arrays; /* by point and dataset, once read */
    /* What cache.c holds of a long run's datasets, and where it last read each. */
    GHashTable *blocks;
    size_t cached_numbers;
    struct hs_cursor {
        size_t point, herd, record, label;
        const hs_array_t *block; /* that holds it, or NULL */
        size_t first_record, first_label;
    } cursors[HS_NUM_DATASETS];
    GStringChunk *keys; /* of labels that were taken apart */
    bool damaged;
};

/* Whether it has one, right or wrong. HDF5 can crash or hang on a damaged file that has none. */
bool hs_results_has_checksum(const char *path);

/* `study` is the one that was just run, or NULL to verify the file and read it from there.
 * `schemas`, which may be NULL, are those that it was written by, with their offsets. */
hs_results_t *hs_results_load(const char *path, const hs_study_t *study, const hs_schema_t *schemas,
                              GError **error);

/* These never fail, so that their callers can be plain: what cannot be read comes back as zeros of
 * the right shape, and hs_results_check reports it. An optional dataset that is absent has size 0.
 */

/* Borrowed. Datasets by replicate can be large: take those a few replicates at a time. */
const hs_array_t *hs_results_array(hs_results_t *self, size_t point, hs_dataset_t dataset);
/* At most `count` steps of the dataset's first axis, from `first`. */
hs_array_t *hs_results_slice(hs_results_t *self, size_t point, hs_dataset_t dataset, size_t first,
                             size_t count);
/* At most `counts` steps of each axis, from `start`. */
hs_array_t *hs_results_box(hs_results_t *self, size_t point, hs_dataset_t dataset,
                           const size_t start[HS_MAX_RANK], const size_t counts[HS_MAX_RANK]);

bool hs_results_check(const hs_results_t *self, GError **error);
/* Reads every text, and a number of every other dataset that is there. */
bool hs_results_readable(hs_results_t *self);
bool hs_results_fail_damaged(const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_array_t, hs_array_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_results_t, hs_results_free)
