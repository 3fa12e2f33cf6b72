/* What one shard of a run wrote to the draft, so that it can be checked before it is trusted. */
#pragma once

#include "sim/results/draft.h"

typedef struct {
    uint64_t hash;      /* the sum over its writes, which come in any order */
    uint64_t num_saved; /* extents in its file */
    GArray *recent;     /* hs_extent_t, since then */
    GMutex lock;
} hs_journal_t;

void hs_journal_init(hs_journal_t *self);
void hs_journal_clear(hs_journal_t *self);
void hs_journal_add(hs_journal_t *self, hs_extent_t extent, const void *bytes);
/* Moves the recent extents to its file. */
bool hs_journal_save(hs_journal_t *self, const char *path, GError **error);
/* An error unless the draft holds what was written. */
bool hs_journal_verify(const hs_journal_t *self, const char *path, const hs_draft_t *draft,
                       GError **error);
