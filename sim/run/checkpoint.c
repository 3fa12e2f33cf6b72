#include "sim/run/checkpoint.h"

#include "sim/results/checksum.h"

static const char JOURNAL_SUFFIX[] = "-journal";

typedef struct {
    hs_shard_t *shard;
    uint64_t stamp;
    const hs_thread_options_t *threading;
} saved_t;

static bool
transfer_totals(hs_stream_t stream, hs_totals_t totals)
{
    bool ok = true;
    for (size_t first = 0; ok && first < totals.layout->size; first += HS_TRIM_WORDS) {
        size_t count = (size_t) MIN(totals.layout->size - first, HS_TRIM_WORDS);
        ok = hs_transfer_bytes(stream, totals.words + first, count * sizeof(uint64_t));
        hs_totals_trim(totals);
    }
    return ok;
}

static bool
transfer_batch(hs_stream_t stream, hs_batch_t *batch)
{
    uint64_t position[] = { batch->index, batch->next_generation };
    bool ok = hs_transfer(stream, position);
    if (ok && !stream.saving) {
        hs_batch_start(batch, position[0]);
        batch->next_generation = (uint32_t) position[1];
    }
    return ok && hs_transfer_bytes(stream, batch->state, batch->state_bytes) &&
           hs_transfer_bytes(stream, batch->rows, batch->rows_bytes);
}

static bool
transfer_shard(hs_stream_t stream, void *content)
{
    const saved_t *saved = content;
    hs_shard_t *self = saved->shard;
    uint64_t stamp = saved->stamp;
    uint64_t num_paused = self->paused->len;
    uint64_t has_totals = self->totals.words != NULL;
    bool ok = hs_transfer(stream, stamp) && stamp == saved->stamp &&
              hs_transfer(stream, self->next_batch) && hs_transfer(stream, num_paused) &&
              hs_transfer(stream, self->journal.hash) &&
              hs_transfer(stream, self->journal.num_saved) && hs_transfer(stream, has_totals) &&
              (!has_totals || transfer_totals(stream, self->totals));
    if (!has_totals) {
        hs_totals_clear(&self->totals);
    }
    for (size_t i = 0; ok && i < num_paused; i++) {
        if (!stream.saving) {
            g_ptr_array_add(self->paused, hs_shard_new_batch(self, saved->threading));
        }
        ok = transfer_batch(stream, self->paused->pdata[i]);
    }
    return ok;
}

bool
hs_shard_save(hs_shard_t *self, const char *path, const char *stamp, GError **error)
{
    g_autofree char *journal = g_strconcat(path, JOURNAL_SUFFIX, NULL);
    saved_t saved = { self, hs_hash(stamp, strlen(stamp)), NULL };
    return hs_journal_save(&self->journal, journal, error) &&
           hs_checked_save(path, transfer_shard, &saved, error);
}

bool
hs_shard_load(hs_shard_t *self, const char *path, const char *stamp, const hs_draft_t *draft,
              const hs_thread_options_t *threading, GError **error)
{
    g_autofree char *journal = g_strconcat(path, JOURNAL_SUFFIX, NULL);
    saved_t saved = { self, hs_hash(stamp, strlen(stamp)), threading };
    return (!hs_path_allows(path, HS_TO_FIND) && errno == ENOENT) ||
           (hs_checked_load(path, transfer_shard, &saved, error) &&
            hs_journal_verify(&self->journal, journal, draft, error));
}
