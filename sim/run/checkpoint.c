#include "sim/run/checkpoint.h"

#include "sim/results/checksum.h"

typedef struct {
    uint64_t stamp;
    uint64_t next_batch, num_paused;
    uint64_t journal_hash, num_extents;
} header_t;

typedef struct {
    uint64_t index, next_generation;
} batch_header_t;

typedef struct {
    hs_shard_t *shard;
    uint64_t stamp;
    const hs_thread_options_t *threading;
} saved_t;

static bool
put_shard(FILE *file, void *content)
{
    const saved_t *saved = content;
    const hs_shard_t *self = saved->shard;
    header_t header = { saved->stamp, self->next_batch, self->paused->len, self->journal.hash,
                        self->journal.num_saved };
    bool written =
        hs_put_bytes(file, &header, sizeof header) && hs_totals_transfer(self->totals, file, true);
    for (size_t i = 0; written && i < self->paused->len; i++) {
        const hs_batch_t *batch = self->paused->pdata[i];
        written = hs_put_bytes(file, &(batch_header_t){ batch->index, batch->next_generation },
                               sizeof(batch_header_t)) &&
                  hs_put_bytes(file, batch->state, batch->state_bytes) &&
                  hs_put_bytes(file, batch->rows, batch->rows_bytes);
    }
    return written;
}

static char *
journal_path(const char *path)
{
    return g_strconcat(path, "-journal", NULL);
}

bool
hs_shard_save(hs_shard_t *self, const char *path, const char *stamp, GError **error)
{
    g_autofree char *journal = journal_path(path);
    saved_t saved = { self, hs_hash(stamp, strlen(stamp)), NULL };
    return hs_journal_save(&self->journal, journal, error) &&
           hs_checked_save(path, put_shard, &saved, error);
}

static bool
get_shard(FILE *file, void *content)
{
    const saved_t *saved = content;
    hs_shard_t *self = saved->shard;
    header_t header;
    if (!hs_get_bytes(file, &header, sizeof header) || header.stamp != saved->stamp ||
        !hs_totals_transfer(self->totals, file, false)) {
        return false;
    }
    self->next_batch = header.next_batch;
    self->journal.hash = header.journal_hash;
    self->journal.num_saved = header.num_extents;
    for (uint64_t i = 0; i < header.num_paused; i++) {
        batch_header_t paused;
        if (!hs_get_bytes(file, &paused, sizeof paused)) {
            return false;
        }
        hs_batch_t *batch = hs_shard_new_batch(self, saved->threading);
        g_ptr_array_add(self->paused, batch);
        hs_batch_start(batch, paused.index);
        batch->next_generation = (uint32_t) paused.next_generation;
        if (!hs_get_bytes(file, batch->state, batch->state_bytes) ||
            !hs_get_bytes(file, batch->rows, batch->rows_bytes)) {
            return false;
        }
    }
    return true;
}

bool
hs_shard_load(hs_shard_t *self, const char *path, const char *stamp, const hs_draft_t *draft,
              const hs_thread_options_t *threading, GError **error)
{
    g_autofree char *journal = journal_path(path);
    saved_t saved = { self, hs_hash(stamp, strlen(stamp)), threading };
    return (!hs_path_allows(path, HS_TO_FIND) && errno == ENOENT) ||
           (hs_checked_load(path, get_shard, &saved, error) &&
            hs_journal_verify(&self->journal, journal, draft, error));
}
