/* A results file while it is filled in. HDF5 lays it out once, with every label; after that only
 * the bytes of its datasets of numbers are written, so a run that is killed cannot leave it
 * inconsistent. Texts wait in a file beside it, each in a slot of a fixed size, until it is sealed.
 * Every item is written, even of a place that no horse fills. */
#pragma once

#include "core/system/files.h"
#include "sim/results/schema.h"

typedef struct {
    char *path;
    const hs_study_t *study;
    hs_schema_t *schemas; /* by point */
    bool shared;          /* other processes write too */
    uint64_t size;        /* as HDF5 laid it out */
    hs_fd_t numbers, texts;
} hs_draft_t;

/* Only names it. Creating or loading it sets the schemas' offsets. */
hs_draft_t *hs_draft_new(const char *path, const hs_study_t *study, hs_schema_t *schemas,
                         bool shared);
void hs_draft_free(hs_draft_t *self);

/* Makes the file, claims its disk space and opens it. */
bool hs_draft_create(hs_draft_t *self, const hs_sources_t *sources, uint64_t seed,
                     const char *fingerprint, GError **error);
/* Keeps a copy of all that HDF5 wrote, so that it can be loaded. */
bool hs_draft_save_layout(hs_draft_t *self, GError **error);
/* Opens a draft whose layout was saved. One process must `restore` that, which undoes damage to it
 * and any sealing that was cut short: HDF5 never reads what no checksum has covered. */
bool hs_draft_load(hs_draft_t *self, bool restore, GError **error);
/* Opens it anew. A network file system shows what other machines wrote only after that. */
bool hs_draft_open(hs_draft_t *self, GError **error);
/* Waits until all that was written is on disk. */
bool hs_draft_flush(const hs_draft_t *self, GError **error);
/* Moves the texts in and adds the checksum, which makes it a results file. */
bool hs_draft_seal(const hs_draft_t *self, GError **error);

typedef struct {
    uint64_t offset;
    uint64_t size : 63, in_texts : 1;
} hs_extent_t;

/* What one shard of a run wrote to the draft, so that it can be checked before it is trusted. */
typedef struct {
    uint64_t hash;      /* the sum over its writes, which come in any order */
    uint64_t num_filed; /* extents in its file */
    GArray *recent;     /* hs_extent_t, since then */
    GMutex lock;
} hs_journal_t;

void hs_journal_init(hs_journal_t *self);
void hs_journal_clear(hs_journal_t *self);
void hs_journal_add(hs_journal_t *self, hs_extent_t extent, const void *bytes);
/* Moves the recent extents to its file. */
bool hs_journal_file(hs_journal_t *self, const char *path, GError **error);
/* An error unless the draft holds what was written. */
bool hs_journal_verify(const hs_journal_t *self, const char *path, const hs_draft_t *draft,
                       GError **error);

/* Where one point's numbers go. Any thread may write. */
typedef struct {
    const hs_schema_t *schema;
    const hs_draft_t *draft;
    hs_journal_t *journal; /* may be NULL */
    int failure;           /* the first errno */
} hs_sink_t;

void hs_sink_write(hs_sink_t *self, hs_dataset_t set, uint64_t offset, const void *bytes,
                   size_t size);
bool hs_sink_check(const hs_sink_t *self, GError **error);

/* The datasets that cover all replicates. */
void hs_write_totals(hs_sink_t *sink, hs_totals_t totals, int threads);
void hs_write_check(hs_sink_t *sink, size_t check, const hs_check_result_t *result);
/* Cuts a text that is too long for its item. Does nothing if the file lacks the set. */
void hs_write_text(hs_sink_t *sink, hs_dataset_t set, uint64_t index, const char *text);
