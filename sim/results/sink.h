/* Where one point's numbers go. Any thread may write. */
#pragma once

#include "sim/results/journal.h"

typedef struct {
    const hs_schema_t *schema;
    const hs_draft_t *draft;
    hs_journal_t *journal; /* may be NULL */
    int failure;           /* the first errno */
} hs_sink_t;

void hs_sink_write(hs_sink_t *self, hs_dataset_t dataset, uint64_t offset, const void *bytes,
                   size_t size);
/* A hint to start on writing all of the point to disk. */
void hs_sink_start_sync(const hs_sink_t *self);
bool hs_sink_check(const hs_sink_t *self, GError **error);

void hs_write_check(hs_sink_t *sink, size_t check, const hs_check_result_t *result);
/* Cuts a text that is too long for its item. Does nothing if the file lacks the dataset. */
void hs_write_text(hs_sink_t *sink, hs_dataset_t dataset, uint64_t index, const char *text);
