/* A results file while it is filled in. HDF5 lays it out once, with every label; after that only
 * the bytes of its datasets of numbers are written, so a run that is killed cannot leave it
 * inconsistent. Texts wait in a file beside it, each in a slot of a fixed size, until it is sealed.
 * Every item is written, even of a place that no horse fills. */
#pragma once

#include "core/system/files.h"
#include "sim/results/schema.h"
#include "sim/scenario/study.h"

typedef struct {
    char *path;
    const hs_study_t *study;
    hs_schema_t *schemas; /* by point */
    bool shared;          /* other processes write too */
    uint64_t size;        /* as HDF5 laid it out; 0 until then */
    uint64_t text_bytes;
    hs_fd_t numbers, texts;
    /* How many points have their offsets so far, and whether that is all that will. */
    size_t num_placed;
    bool settled;
    GMutex lock;
    GCond moved_on;
} hs_draft_t;

/* Only names it. Laying it out or loading it sets the schemas' offsets. */
hs_draft_t *hs_draft_new(const char *path, const hs_study_t *study, hs_schema_t *schemas,
                         bool shared);
void hs_draft_free(hs_draft_t *self);

/* Lays the open file out, and claims its disk space. */
bool hs_draft_lay_out(hs_draft_t *self, const hs_sources_t *sources, uint64_t seed,
                      const char *fingerprint, GError **error);
/* Waits until the point may be written, which another thread may be laying out. False if that has
 * failed. */
bool hs_draft_await(hs_draft_t *self, size_t point);
/* Keeps a copy of all that HDF5 wrote, so that it can be loaded. */
bool hs_draft_save_layout(hs_draft_t *self, GError **error);
/* Opens a draft whose layout was saved. One process must `restore` that, which undoes damage to it
 * and any sealing that was cut short: HDF5 never reads what no checksum has covered. */
bool hs_draft_load(hs_draft_t *self, bool restore, GError **error);
/* Opens it anew, with HS_FD_CREATE or 0. A network file system shows what other machines wrote only
 * after that. */
bool hs_draft_open(hs_draft_t *self, int create, GError **error);
/* Waits until all that was written is on disk. */
bool hs_draft_flush(const hs_draft_t *self, GError **error);
/* Moves the texts in and adds the checksum, which makes it a results file. */
bool hs_draft_seal(const hs_draft_t *self, GError **error);

/* A run of bytes in one of its two files. */
typedef struct {
    uint64_t offset;
    uint64_t size : 63, in_texts : 1;
} hs_extent_t;
