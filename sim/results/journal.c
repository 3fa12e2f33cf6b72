#include "sim/results/journal.h"

#include "sim/results/checksum.h"

void
hs_journal_init(hs_journal_t *self)
{
    *self = (hs_journal_t){ .recent = g_array_new(false, false, sizeof(hs_extent_t)) };
    g_mutex_init(&self->lock);
}

void
hs_journal_clear(hs_journal_t *self)
{
    g_array_unref(self->recent);
    g_mutex_clear(&self->lock);
}

static uint64_t
hash_in_place(hs_extent_t extent, uint64_t content)
{
    const uint64_t words[] = { extent.offset, extent.in_texts, content };
    return hs_hash(words, sizeof words);
}

void
hs_journal_add(hs_journal_t *self, hs_extent_t extent, const void *bytes)
{
    uint64_t hash = hash_in_place(extent, hs_hash(bytes, (size_t) extent.size));
    g_mutex_lock(&self->lock);
    self->hash += hash;
    g_array_append_val(self->recent, extent);
    g_mutex_unlock(&self->lock);
}

bool
hs_journal_save(hs_journal_t *self, const char *path, GError **error)
{
    if (self->recent->len == 0) {
        return true;
    }
    /* Not at the end, where a save that was cut short may have left more. */
    g_auto(hs_fd_t) file = hs_fd_open(path, HS_FD_WRITE | HS_FD_CREATE);
    if (file < 0 ||
        !hs_fd_write(file, self->recent->data, self->recent->len * sizeof(hs_extent_t),
                     self->num_saved * sizeof(hs_extent_t)) ||
        !hs_fd_sync(file)) {
        return hs_fail_to_save(path, errno, error);
    }
    self->num_saved += self->recent->len;
    g_array_set_size(self->recent, 0);
    return true;
}

bool
hs_journal_verify(const hs_journal_t *self, const char *path, const hs_draft_t *draft,
                  GError **error)
{
    g_auto(hs_fd_t) file = hs_fd_open(path, HS_FD_READ);
    uint64_t sum = 0;
    for (uint64_t i = 0; i < self->num_saved; i++) {
        hs_extent_t extent;
        uint64_t hash = 0;
        if (!hs_fd_read(file, &extent, sizeof extent, i * sizeof extent) ||
            !hs_hash_range(extent.in_texts ? draft->texts : draft->numbers, extent.offset,
                           extent.size, &hash)) {
            return hs_fail_to_resume(draft->path, error);
        }
        sum += hash_in_place(extent, hash);
    }
    return sum == self->hash || hs_fail_to_resume(draft->path, error);
}
