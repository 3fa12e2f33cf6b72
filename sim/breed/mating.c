/* Drawing each try's sire and dam from the breeding stock. */
#include "sim/breed/steps.h"

/* GSL's tables of this kind take three allocations each, which costs more than a small herd's whole
 * generation. `weights` is used up, and `slots` is scratch for as many entries. */
void
hs_build_alias(double *weights, uint32_t count, uint32_t *slots, hs_alias_t *alias)
{
    double total = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        total += weights[slot];
    }
    /* Light slots stack up from the front, and heavy ones from the back. */
    uint32_t light = 0;
    uint32_t heavy = count;
    double scale = count / total;
    for (uint32_t slot = 0; slot < count; slot++) {
        weights[slot] *= scale;
        alias[slot] = (hs_alias_t){ UINT32_MAX, slot };
        bool is_light = weights[slot] < 1;
        slots[light] = slots[heavy - 1] = slot;
        light += is_light;
        heavy -= !is_light;
    }
    while (light > 0 && heavy < count) {
        uint32_t small = slots[light - 1];
        uint32_t large = slots[heavy];
        alias[small] = (hs_alias_t){ (uint32_t) (MAX(weights[small], 0) * UINT32_MAX), large };
        weights[large] -= 1 - weights[small];
        bool turned_light = weights[large] < 1;
        slots[light - 1] = large;
        light -= !turned_light;
        heavy += turned_light;
    }
}

static inline uint32_t
draw_slot(const hs_stock_t *stock, int side, uint32_t random)
{
    uint64_t scaled = (uint64_t) random * stock->count[side];
    uint32_t slot = (uint32_t) (scaled >> 32);
    if (!stock->weighted) {
        return slot;
    }
    hs_alias_t alias = stock->alias[side][slot];
    return slot ^ ((slot ^ alias.other) & -(uint32_t) ((uint32_t) scaled >= alias.threshold));
}

static inline void
draw_couple(hs_tile_t *tile, size_t i, const hs_stock_t *stock, hs_word_t random)
{
    uint32_t dam_slot = draw_slot(stock, HS_FROM_DAM, (uint32_t) random);
    uint32_t sire_slot =
        stock->coupled ? dam_slot : draw_slot(stock, HS_FROM_SIRE, (uint32_t) (random >> 32));
    hs_parent_t sire = stock->parents[HS_FROM_SIRE][sire_slot];
    hs_parent_t dam = stock->parents[HS_FROM_DAM][dam_slot];
    tile->parent[HS_FROM_SIRE][i] = sire.row;
    tile->parent[HS_FROM_DAM][i] = dam.row;
    tile->fed[HS_FROM_SIRE][i] = sire.fed;
    tile->fed[HS_FROM_DAM][i] = dam.fed;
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
