/* A shard's progress in a file: what resuming starts from, and how ranks hand in their sums. */
#pragma once

#include "sim/run/shard.h"

/* `stamp` names the run and the shard, so that a file of another is never taken up. */
bool hs_shard_save(hs_shard_t *self, const char *path, const char *stamp, GError **error);

/* Fills in a new shard, and checks what it wrote to the draft. A file that is absent leaves it
 * new. */
bool hs_shard_load(hs_shard_t *self, const char *path, const char *stamp, const hs_draft_t *draft,
                   const hs_thread_options_t *threading, GError **error);
