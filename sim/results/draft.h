/* A results file while it is filled in. HDF5 lays it out once, with every label; after that only
 * the bytes of its datasets are written, so a run that is killed cannot leave it inconsistent.
 * Texts wait in a file beside it, each in a slot of a fixed size, until it is sealed. */
#pragma once

#include "sim/results/schema.h"

/* Makes the file and claims its disk space. `schemas` has one for each of the study's points. */
bool hs_draft_create(const char *path, const hs_study_t *study, const hs_sources_t *sources,
                     const hs_schema_t *schemas, uint64_t seed, GError **error);

typedef struct {
    char *path;
    const hs_study_t *study;
    const hs_schema_t *schemas;
    int numbers, texts; /* file descriptors */
} hs_draft_t;

/* Sets the schemas' offsets. It is `shared` if other processes write too. */
hs_draft_t *hs_draft_open(const char *path, const hs_study_t *study, hs_schema_t *schemas,
                          bool shared, GError **error);
void hs_draft_free(hs_draft_t *self);
/* Waits until all that was written is on disk. */
bool hs_draft_flush(const hs_draft_t *self, GError **error);
/* Moves the texts in, which makes it a results file. If that is cut short, it can be done again. */
bool hs_draft_seal(const hs_draft_t *self, GError **error);

/* Where one point's numbers go. Any thread may write. */
typedef struct {
    const hs_schema_t *schema;
    const hs_draft_t *draft;
    int failure; /* the first errno */
} hs_sink_t;

void hs_sink_write(hs_sink_t *self, hs_set_t set, uint64_t offset, const void *bytes, size_t size);
bool hs_sink_check(const hs_sink_t *self, GError **error);

/* The datasets that cover all replicates. */
void hs_write_totals(hs_sink_t *sink, hs_totals_t totals, int threads);
void hs_write_check(hs_sink_t *sink, size_t check, const hs_check_result_t *result);
/* Cuts a text that is too long for its item. */
void hs_write_text(hs_sink_t *sink, hs_set_t set, uint64_t index, const char *text);
