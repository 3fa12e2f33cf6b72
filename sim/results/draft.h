/* A results file while it is filled in. HDF5 lays it out once, with every label; after that only
 * the bytes of its datasets are written, so a run that is killed cannot leave it inconsistent. */
#pragma once

#include "sim/results/schema.h"

/* Makes the file and claims its disk space. `schemas` has one for each of the study's points. */
bool hs_draft_create(const char *path, const hs_study_t *study, const hs_sources_t *sources,
                     const hs_schema_t *schemas, uint64_t seed, GError **error);

/* Sets the schemas' offsets, and returns a file descriptor to write with, or -1. It is `shared` if
 * other processes write too. */
int hs_draft_open(const char *path, const hs_study_t *study, hs_schema_t *schemas, bool shared,
                  GError **error);

/* Where one point's numbers go. Any thread may write. */
typedef struct {
    const hs_schema_t *schema;
    int file;
    int failure; /* the first errno */
} hs_sink_t;

void hs_sink_write(hs_sink_t *self, hs_set_t set, uint64_t offset, const void *bytes, size_t size);
bool hs_sink_check(const hs_sink_t *self, GError **error);

/* The datasets that cover all replicates. */
void hs_write_totals(hs_sink_t *sink, hs_totals_t totals, int threads);
void hs_write_check(hs_sink_t *sink, size_t check, const hs_check_result_t *result);
/* Cuts a text that is too long for its item. */
void hs_write_text(hs_sink_t *sink, hs_set_t set, uint64_t index, const char *text);
