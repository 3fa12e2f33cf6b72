#include "sim/model/totals.h"

#include "sim/memory.h"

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

hs_totals_t
hs_totals_new(const hs_totals_layout_t *layout)
{
    return (hs_totals_t){ layout, hs_allocate(layout->size * sizeof(uint64_t)) };
}

void
hs_totals_clear(hs_totals_t *self)
{
    g_clear_pointer(&self->words, hs_release);
}

void
hs_totals_add(hs_totals_t *self, const uint64_t *words)
{
    for (size_t i = 0; i < self->layout->size; i++) {
        self->words[i] += words[i];
    }
}
