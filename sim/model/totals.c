#include "sim/model/totals.h"

#include "core/system/pages.h"
#include "sim/memory.h"

enum { WORDS_AT_ONCE = 1 << 20 };

size_t
hs_foal_bin(uint64_t foals)
{
    size_t doublings = foals < 128 ? 0 : g_bit_storage(foals) - 7;
    return 64 * doublings + (foals >> doublings);
}

uint64_t
hs_foal_bin_start(size_t bin)
{
    size_t doublings = bin < 128 ? 0 : bin / 64 - 1;
    return (bin - 64 * doublings) << doublings;
}

bool
hs_totals_are_large(const hs_totals_layout_t *layout)
{
    return layout->num_recorded > 2000 && layout->size * sizeof(uint64_t) > 200 << 20;
}

hs_totals_t
hs_totals_window(const hs_totals_layout_t *layout)
{
    return (hs_totals_t){ layout, hs_allocate(layout->size * sizeof(uint64_t)), .file = -1 };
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
    void *words =
        file >= 0 && remove(path) == 0 ? hs_pages_map(file, layout->size * sizeof(uint64_t)) : NULL;
    if (words == NULL) {
        hs_fd_close(file);
        return hs_totals_window(layout);
    }
    return (hs_totals_t){ layout, words, 1 + WORDS_AT_ONCE * layout->num_recorded / layout->size,
                          file, 0 };
}

void
hs_totals_clear(hs_totals_t *self)
{
    if (self->trim_every == 0) {
        hs_release(self->words);
    } else if (self->words != NULL) {
        hs_pages_unmap(self->words, self->layout->size * sizeof(uint64_t));
        hs_fd_close(self->file);
    }
    self->words = NULL;
}

void
hs_totals_trim(hs_totals_t self)
{
    if (self.trim_every > 0) {
        hs_pages_evict(self.words, self.layout->size * sizeof(uint64_t));
    }
}

void
hs_totals_add(hs_totals_t self, hs_totals_t other)
{
    bool drained = self.trim_every > 0 && other.first_record > 0;
    for (size_t first = drained ? self.layout->fst : 0; first < self.layout->size;
         first += WORDS_AT_ONCE) {
        size_t end = MIN(first + WORDS_AT_ONCE, self.layout->size);
        for (size_t i = first; i < end; i++) {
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
    size_t count = (end - window.first_record) * layout->record_size;
    size_t bytes = count * sizeof(uint64_t);
    g_autofree uint64_t *sums = g_malloc(bytes);
    for (size_t at = 0; at < layout->fst; at += layout->num_recorded * layout->record_size) {
        size_t offset = (at + window.first_record * layout->record_size) * sizeof *sums;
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

bool
hs_totals_transfer(hs_totals_t self, FILE *file, bool writing)
{
    bool well = true;
    for (size_t first = 0; well && first < self.layout->size; first += WORDS_AT_ONCE) {
        size_t count = MIN(WORDS_AT_ONCE, self.layout->size - first);
        well = count == (writing ? fwrite(self.words + first, sizeof(uint64_t), count, file)
                                 : fread(self.words + first, sizeof(uint64_t), count, file));
        hs_totals_trim(self);
    }
    return well;
}
