#include "sim/breed/mating.h"

#include "sim/breed/streams.h"

/* For a run of tries of one member. */
static void
draw_couples(const hs_batch_t *batch, hs_tile_t *tile, size_t first, size_t count,
             const hs_word_t *random)
{
    const hs_breeders_t *breeders = &batch->filling->members[tile->member[first]].breeders;
    uint32_t *sires = tile->parent[HS_FROM_SIRE] + first;
    uint32_t *dams = tile->parent[HS_FROM_DAM] + first;
    for (int side = breeders->coupled; side < 2; side++) {
        hs_weight_class_t even = { 0, 0, breeders->count[side], 32 };
        bool weighted = breeders->num_tiers[side] > 0;
        batch->kernel->pick_slots(
            random, side == HS_FROM_SIRE, count, weighted ? breeders->tiers[side] : &even,
            weighted ? breeders->num_tiers[side] : 1, side == HS_FROM_SIRE ? sires : dams);
    }
    const uint32_t *sire_slots = breeders->coupled ? dams : sires;
    for (size_t i = 0; i < count; i++) {
        sires[i] = breeders->parents[HS_FROM_SIRE][sire_slots[i]];
        dams[i] = breeders->parents[HS_FROM_DAM][dams[i]];
    }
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
    const hs_breeders_t *breeders = &batch->filling->members[tile->member[i]].breeders;
    uint64_t couples = (uint64_t) breeders->count[HS_FROM_SIRE] * breeders->count[HS_FROM_DAM];
    hs_random_t random = hs_try_random(tile, i, HS_FOR_KIN);
    uint64_t redraws = couples > 1 ? MIN(8 * couples, MOST_REDRAWS) : 0;
    for (bool kin = true; kin && redraws > 0; redraws--) {
        draw_couples(batch, tile, i, 1, &(hs_word_t){ hs_random_word(&random) });
        kin = are_kin(batch, tile, i);
    }
}

void
hs_pick_parents(const hs_batch_t *batch, hs_tile_t *tile)
{
    const size_t count = tile->count;
    /* The tries are in the order of their members. */
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (size_t step = HS_TILE / 2; step > 0; step /= 2) {
            end += end + step < count && tile->member[end + step] == tile->member[first] ? step : 0;
        }
        end++;
        draw_couples(batch, tile, first, end - first, tile->random[HS_RANDOM_PARENTS] + first);
    }
    for (size_t i = 0; batch->filling->regime->mating == HS_MATE_AVOID_KIN && i < count; i++) {
        if (are_kin(batch, tile, i)) {
            avoid_kin(batch, tile, i);
        }
    }
}
