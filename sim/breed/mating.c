/* Drawing each try's sire and dam from the breeding stock. */
#include "sim/breed/steps.h"

static inline uint32_t
draw_slot(const hs_stock_t *stock, int side, uint32_t random)
{
    uint32_t num_tiers = stock->num_tiers[side];
    if (num_tiers == 0) {
        return (uint32_t) ((uint64_t) random * stock->count[side] >> 32);
    }
    const hs_tier_t *tier = stock->tiers[side];
    for (; num_tiers > 1; num_tiers -= num_tiers / 2) {
        tier += (num_tiers / 2) & -(uint32_t) (random >= tier[num_tiers / 2].from);
    }
    return tier->first_slot + (uint32_t) ((random - tier->from) * tier->scale >> 32);
}

static inline void
draw_couple(hs_tile_t *tile, size_t i, const hs_stock_t *stock, hs_word_t random)
{
    uint32_t dam_slot = draw_slot(stock, HS_FROM_DAM, (uint32_t) random);
    uint32_t sire_slot =
        stock->coupled ? dam_slot : draw_slot(stock, HS_FROM_SIRE, (uint32_t) (random >> 32));
    uint32_t sire = stock->parents[HS_FROM_SIRE][sire_slot];
    uint32_t dam = stock->parents[HS_FROM_DAM][dam_slot];
    tile->parent[HS_FROM_SIRE][i] = sire;
    tile->parent[HS_FROM_DAM][i] = dam;
}

/* Full or half siblings, or parent and child. */
static bool
are_kin(const hs_batch_t *batch, const hs_tile_t *tile, size_t i)
{
    const hs_genome_t *genome = &batch->model->genome;
    const hs_word_t *ids = batch->rows + hs_genome_ids(genome);
    const hs_word_t *sire = ids + tile->parent[HS_FROM_SIRE][i] * genome->stride;
    const hs_word_t *dam = ids + tile->parent[HS_FROM_DAM][i] * genome->stride;
    return (sire[HS_SIRE_ID] != 0 &&
            (sire[HS_SIRE_ID] == dam[HS_SIRE_ID] || sire[HS_DAM_ID] == dam[HS_DAM_ID])) ||
           sire[HS_OWN_ID] == dam[HS_SIRE_ID] || dam[HS_OWN_ID] == sire[HS_DAM_ID];
}

/* Where nearly every couple is kin, kin breed rather than let the herd end. */
static void
avoid_kin(const hs_batch_t *batch, hs_tile_t *tile, size_t i)
{
    enum { MOST_REDRAWS = 100 };
    const hs_stock_t *stock = &batch->filling->members[tile->member[i]].stock;
    uint64_t couples = (uint64_t) stock->count[HS_FROM_SIRE] * stock->count[HS_FROM_DAM];
    hs_random_t random = hs_try_random(tile, i, HS_FOR_KIN);
    uint64_t redraws = couples > 1 ? MIN(8 * couples, MOST_REDRAWS) : 0;
    for (bool kin = true; kin && redraws > 0; redraws--) {
        draw_couple(tile, i, stock, hs_random_word(&random));
        kin = are_kin(batch, tile, i);
    }
}

void
hs_pick_from_stock(const hs_batch_t *batch, hs_tile_t *tile)
{
    const hs_member_t *parts = batch->filling->members;
    const hs_word_t *random = tile->random[HS_RANDOM_PARENTS];
    const size_t count = tile->count;
    for (size_t i = 0; i < count; i++) {
        draw_couple(tile, i, &parts[tile->member[i]].stock, random[i]);
    }
    for (size_t i = 0; batch->filling->regime->mating == HS_MATE_AVOID_KIN && i < count; i++) {
        if (are_kin(batch, tile, i)) {
            avoid_kin(batch, tile, i);
        }
    }
}
