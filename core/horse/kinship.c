/* One column of the relationship matrix takes a pass up the pedigree and a pass down it (Colleau,
 * 2002), so the matrix is never held. */
#include "core/horse/kinship.h"

#include <string.h>

void
hs_kinship_with(const hs_kinship_t *self, size_t horse, size_t count, double *kinships)
{
    memset(kinships, 0, MAX(count, horse) * sizeof(*kinships));
    kinships[horse] = 0.5;
    for (size_t h = horse + 1; h-- > 0;) {
        double own_part = 1;
        for (int side = 0; side < 2 && kinships[h] > 0; side++) {
            int32_t parent = self->parents[h][side];
            if (parent != HS_NO_PARENT) {
                kinships[parent] += kinships[h] / 2;
                own_part -= (1 + self->inbreeding[parent]) / 4;
            }
        }
        kinships[h] *= own_part;
    }
    for (size_t h = 0; h < count; h++) {
        for (int side = 0; side < 2; side++) {
            int32_t parent = self->parents[h][side];
            kinships[h] += parent != HS_NO_PARENT ? kinships[parent] / 2 : 0;
        }
    }
}

hs_kinship_t
hs_kinship_of(int32_t (*all_parents)[2], size_t count)
{
    hs_kinship_t self = { count, all_parents, g_new0(double, count) };
    g_autofree size_t *mates_before = g_new0(size_t, count); /* by sire */
    for (size_t h = 0; h < count; h++) {
        const int32_t *parents = self.parents[h];
        if (parents[HS_SIRE] != HS_NO_PARENT) {
            size_t *before = &mates_before[parents[HS_SIRE]];
            *before = MAX(*before, (size_t) (parents[HS_DAM] + 1));
        }
    }
    g_autofree double *kinships = g_new0(double, count);
    for (size_t sire = 0; sire < count; sire++) {
        if (mates_before[sire] == 0) {
            continue;
        }
        hs_kinship_with(&self, sire, mates_before[sire], kinships);
        for (size_t foal = sire + 1; foal < count; foal++) {
            const int32_t *parents = self.parents[foal];
            if (parents[HS_SIRE] == (int32_t) sire && parents[HS_DAM] != HS_NO_PARENT) {
                self.inbreeding[foal] = kinships[parents[HS_DAM]];
            }
        }
    }
    return self;
}

void
hs_kinship_clear(hs_kinship_t *self)
{
    g_free(self->parents);
    g_free(self->inbreeding);
}
