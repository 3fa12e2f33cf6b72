#include "sim/model/totals.h"

#include <stdio.h>

#include "core/system/memory.h"

size_t
hs_foal_bin(uint64_t foals)
{
    size_t doublings = foals < 128 ? 0 : 57 - (size_t) __builtin_clzll(foals);
    return 64 * doublings + (size_t) (foals >> doublings);
}

uint64_t
hs_foal_bin_start(size_t bin)
{
    size_t doublings = bin < 128 ? 0 : bin / 64 - 1;
    return (uint64_t) (bin - 64 * doublings) << doublings;
}

bool
hs_totals_are_large(const hs_totals_layout_t *layout)
{
    return layout->num_recorded > 200 && layout->size * sizeof(uint64_t) > 200 << 20;
}

hs_totals_t
hs_totals_window(const hs_totals_layout_t *layout)
{
    return (hs_totals_t){ layout, hs_allocate(layout->size * sizeof(uint64_t)), .file = -1 };
}

static size_t
total_bytes(const hs_totals_layout_t *layout)
{
    return (size_t) layout->size * sizeof(uint64_t);
}

hs_totals_t
hs_totals_new(const hs_totals_layout_t *layout)
{
    if (layout->folder == NULL || !hs_totals_are_large(layout)) {
        return hs_totals_window(layout);
    }
    g_autofree char *path = g_build_filename(layout->folder, "point-totals-XXXXXX", NULL);
    hs_fd_t file = hs_fd_open_unique(path);
    /* Without a name, the file goes when the process does. */
    void *words = file >= 0 && remove(path) == 0 ? hs_pages_map(file, total_bytes(layout)) : NULL;
    if (words == NULL) {
        hs_fd_close(file);
        return hs_totals_window(layout);
    }
    size_t trim_every =
        1 + (size_t) ((uint64_t) HS_TRIM_WORDS * layout->num_recorded / layout->size);
    return (hs_totals_t){ layout, words, trim_every, file, 0 };
}

void
hs_totals_clear(hs_totals_t *self)
{
    if (self->trim_every == 0) {
        hs_release(self->words);
    } else if (self->words != NULL) {
        hs_pages_unmap(self->words, total_bytes(self->layout));
        hs_fd_close(self->file);
    }
    self->words = NULL;
}

void
hs_totals_trim(hs_totals_t self)
{
    if (self.trim_every > 0) {
        hs_pages_evict(self.words, total_bytes(self.layout));
    }
}

void
hs_totals_add(hs_totals_t self, hs_totals_t other)
{
    bool drained = self.trim_every > 0 && other.first_record > 0;
    for (uint64_t first = drained ? self.layout->fst : 0; first < self.layout->size;
         first += HS_TRIM_WORDS) {
        uint64_t end = MIN(first + HS_TRIM_WORDS, self.layout->size);
        for (uint64_t i = first; i < end; i++) {
            self.words[i] += other.words[i];
        }
        hs_totals_trim(self);
        hs_totals_trim(other);
    }
}

/* Several times faster than writing through the mapping, which faults twice for each page. */
bool
hs_totals_drain(hs_totals_t self, hs_totals_t window, size_t end)
{
    const hs_totals_layout_t *layout = self.layout;
    size_t count = (end - window.first_record) * (size_t) layout->record_size;
    size_t bytes = count * sizeof(uint64_t);
    g_autofree uint64_t *sums = g_malloc(bytes);
    for (uint64_t at = 0; at < layout->fst; at += layout->num_recorded * layout->record_size) {
        uint64_t offset = (at + window.first_record * layout->record_size) * sizeof *sums;
        if (!hs_fd_read(self.file, sums, bytes, offset)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            sums[i] += window.words[at + i];
        }
        memset(window.words + at, 0, bytes);
        if (!hs_fd_write(self.file, sums, bytes, offset)) {
            return false;
        }
    }
    return true;
}
