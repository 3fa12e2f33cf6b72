/* The folder FILE.h5.parts, which holds a run until it is whole: the draft of the results, a note
 * of what is being run, and the saved shards. One run at a time holds its lock. */
#pragma once

#include "core/error.h"
#include "core/system/files.h"

typedef struct {
    char fingerprint[65]; /* of the scenario and all that it reads */
    uint64_t seed;
    uint64_t num_shards;
} hs_manifest_t;

typedef struct {
    char *folder;
    char *draft, *manifest, *lock_path;
    hs_fd_t lock;
} hs_workspace_t;

/* Only names it. */
hs_workspace_t *hs_workspace_new(const char *output);
void hs_workspace_free(hs_workspace_t *self);

/* Makes the folder if need be. It is an error if another run holds it, and a warning if the file
 * system has no locks to tell that by. */
bool hs_workspace_lock(hs_workspace_t *self, GPtrArray *findings, GError **error);
/* Whether there is something to go on from. */
bool hs_workspace_has_work(const hs_workspace_t *self);
/* Whether it was saved a minute or more after its start, or holds finished results. */
bool hs_workspace_is_worth_keeping(const hs_workspace_t *self);
/* Such work cannot be read. */
bool hs_workspace_is_of_0_1_0(const hs_workspace_t *self);
bool hs_workspace_read(const hs_workspace_t *self, hs_manifest_t *manifest, GError **error);
/* Call it once the draft is on disk. */
bool hs_workspace_write(const hs_workspace_t *self, hs_manifest_t *manifest, GError **error);
/* Deletes our files but the lock. */
void hs_workspace_start_afresh(const hs_workspace_t *self);
void hs_workspace_remove(hs_workspace_t *self);
/* Free with g_free. */
char *hs_workspace_shard_path(const hs_workspace_t *self, size_t point, uint64_t shard);

/* "FOLDER/STEM.h5", or with the first number after the stem that no result, report or run has
 * taken. The name is then reserved. With `resume`, an unfinished run's name counts as free. */
char *hs_free_result_name(const char *folder, const char *stem, bool resume, GError **error);
/* The name before the first that is free. NULL if there is none, or a run is unfinished before it.
 */
char *hs_last_result_name(const char *folder, const char *stem);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_workspace_t, hs_workspace_free)
