#include "analysis/stable/kinship.h"

hs_kinship_t
hs_kinship(const hs_stable_t *stable)
{
    size_t count = stable->horses->len;
    int32_t(*parents)[2] = g_malloc_n(count, sizeof(*parents));
    for (size_t h = 0; h < count; h++) {
        memcpy(parents[h], hs_stable_horse(stable, h)->parents, sizeof(*parents));
    }
    return hs_kinship_of(parents, count);
}
