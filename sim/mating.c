#include "sim/mating.h"

#include <glib.h>

void
hs_breeders_shuffle(hs_breeders_t *self, int side, uint32_t slots, hs_bulk_random_t *random)
{
    for (uint32_t slot = 0; slot < slots; slot++) {
        hs_breeders_draw(self, side, slot, random);
    }
}

static double
even_share(double sires, double dams, double harem_mares G_GNUC_UNUSED)
{
    return 1 / MIN(sires, dams);
}

static double
harem_share(double sires, double dams, double harem_mares)
{
    return MAX(1 / sires, harem_mares / dams);
}

/* Harems are filled one after another; horses that are left over do not breed. */
static void
choose_harems(hs_breeders_t *self, hs_bulk_random_t *random)
{
    const uint32_t each = self->harem_mares;
    uint32_t dams =
        (uint32_t) MIN(self->count[HS_FROM_DAM], (uint64_t) self->count[HS_FROM_SIRE] * each);
    uint32_t sires = (dams + each - 1) / each;
    bool sires_fare_alike = sires == self->count[HS_FROM_SIRE] && dams % each == 0;
    hs_breeders_shuffle(self, HS_FROM_DAM, dams, random);
    hs_breeders_shuffle(self, HS_FROM_SIRE, sires_fare_alike ? 0 : sires, random);
    self->count[HS_FROM_DAM] = dams;
    self->count[HS_FROM_SIRE] = sires;
}

/* A pair is a harem of one. */
static void
choose_pairs(hs_breeders_t *self, hs_bulk_random_t *random)
{
    self->harem_mares = 1;
    choose_harems(self, random);
}

/* Gives each dam's slot her sire. */
static void
couple_harems(hs_breeders_t *self, hs_bulk_random_t *random G_GNUC_UNUSED)
{
    const uint32_t each = self->harem_mares;
    uint32_t *sires = self->parents[HS_FROM_SIRE];
    for (uint32_t sire = self->count[HS_FROM_SIRE]; sire-- > 0;) {
        for (uint32_t slot = MIN((sire + 1) * each, self->count[HS_FROM_DAM]);
             slot-- > sire * each;) {
            sires[slot] = sires[sire];
        }
    }
    self->count[HS_FROM_SIRE] = self->count[HS_FROM_DAM];
}

/* Full or half siblings, or parent and child. */
static size_t
first_kin(const hs_breeders_t *self, const uint32_t *sires, const uint32_t *dams, size_t count)
{
    enum { AHEAD = 48 };
    for (size_t i = 0; i < count; i++) {
        const size_t later = MIN(i + AHEAD, count - 1);
        __builtin_prefetch(self->ids + sires[later] * self->stride, 0, 2);
        __builtin_prefetch(self->ids + dams[later] * self->stride, 0, 2);
        const uint64_t *sire = self->ids + sires[i] * self->stride;
        const uint64_t *dam = self->ids + dams[i] * self->stride;
        const uint32_t his_sire = (uint32_t) sire[HS_LOW_HALVES],
                       her_sire = (uint32_t) dam[HS_LOW_HALVES];
        const uint32_t his_dam = (uint32_t) (sire[HS_LOW_HALVES] >> 32),
                       her_dam = (uint32_t) (dam[HS_LOW_HALVES] >> 32);
        if (((his_sire == her_sire || his_dam == her_dam) && his_sire != 0) ||
            (uint32_t) sire[HS_OWN_WORD] == her_sire || (uint32_t) dam[HS_OWN_WORD] == his_dam) {
            return i;
        }
    }
    return count;
}

const hs_mating_system_t hs_mating_systems[] = {
    { "random", "at random", .panmictic = true, .parent_share = even_share },
    { "pairs", "in pairs", .parent_share = even_share, .choose = choose_pairs,
      .couple = couple_harems },
    { "harem", "in harems", .parent_share = harem_share, .choose = choose_harems,
      .couple = couple_harems },
    { "avoid-kin", "avoiding close kin", .needs_pedigree = true, .parent_share = even_share,
      .first_barred = first_kin },
    { "least-kinship", "by least kinship", .by_kinship = true, .parent_share = even_share },
    { 0 },
};
