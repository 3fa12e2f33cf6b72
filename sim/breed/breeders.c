#include "sim/breed/breeders.h"

#include "sim/breed/least_kinship.h"
#include "sim/breed/preference.h"

typedef struct {
    const hs_batch_t *batch;
    const hs_herd_t *herd;
    uint32_t rep;
    hs_breeders_t *breeders;
    hs_bulk_random_t *random;
    bool is_planned;
} chooser_t;

/* One sex of a herd: `count` rows from `first`, `step` apart. */
typedef struct {
    uint32_t first, step, count;
} horses_t;

static horses_t
horses_of(const chooser_t *self, uint32_t herd, int side)
{
    hs_headcount_t heads = hs_batch_heads(self->batch, herd)[self->rep];
    bool sires = side == HS_FROM_SIRE;
    return (horses_t){
        hs_batch_row_number(self->batch, herd, self->rep, sires ? 0 : heads.stallions),
        1U << self->batch->model->lane_shift, sires ? heads.stallions : heads.size - heads.stallions
    };
}

/* How many of each sex a quota takes. Fractions of a horse are rounded at random, so that they are
 * right on average; `owed` carries them from one quota to the next. */
static void
count_quota(chooser_t *self, hs_quota_t quota, double owed[2], uint32_t counts[2])
{
    uint32_t stallions = quota.sexes == HS_STALLIONS ? quota.horses : 0;
    if (quota.sexes == HS_ANY_SEX && quota.horses > 0) {
        stallions = (quota.horses + hs_bulk_random_below(self->random, 2)) / 2;
    }
    for (int side = 0; side < 2; side++) {
        bool taken = quota.sexes != (side == HS_FROM_SIRE ? HS_MARES : HS_STALLIONS);
        owed[side] += taken ? quota.share * MAX(self->breeders->count[side], 1) : 0;
        uint32_t by_share = (uint32_t) owed[side];
        owed[side] -= by_share;
        counts[side] = by_share + (side == HS_FROM_SIRE ? stallions : quota.horses - stallions);
    }
}

/* Whether neighbours in the herd may be more alike than other horses: listed founders stand as they
 * were written, packs together, and older horses before the foals. */
static bool
is_structured(const chooser_t *self, uint32_t index)
{
    const hs_herd_t *herd = hs_scenario_herd(self->batch->model->scenario, index);
    uint32_t generation = self->batch->new_herd->generation - 1;
    return generation == 0 ? herd->listed != NULL || herd->packs != NULL
                           : hs_herd_regime(herd, generation)->replace < 1;
}

/* Each migrant takes the slot of one of the herd's own, while any is left. */
static void
add_migrants(chooser_t *self, int side, uint32_t from, uint32_t count, uint32_t *taken)
{
    horses_t source = horses_of(self, from, side);
    if (source.count == 0 || count == 0) {
        return;
    }
    /* Fresh stock from packs is the first that was caught. Where the herd has no structure, a run
     * of neighbours is a fair draw, and a quicker one. */
    const hs_scenario_t *scenario = self->batch->model->scenario;
    bool as_caught = from >= scenario->num_herds && hs_scenario_herd(scenario, from)->packs != NULL;
    bool scattered = count > 1 && !as_caught && is_structured(self, from);
    uint32_t next = as_caught ? 0 : hs_bulk_random_below(self->random, source.count);
    for (uint32_t unseen = source.count; count > 0 && *taken < self->batch->model->max_parents;) {
        if (!scattered || hs_bulk_random_below(self->random, unseen) < count) {
            self->breeders->count[side] = MAX(self->breeders->count[side], *taken + 1);
            *hs_breeders_draw(self->breeders, side, (*taken)++, self->random) =
                source.first + next * source.step;
            count--;
        }
        next = next + 1 < source.count ? next + 1 : 0;
        unseen = unseen > 1 ? unseen - 1 : source.count;
    }
}

static void
migrate(chooser_t *self)
{
    double owed[2] = { hs_bulk_random_uniform(self->random), hs_bulk_random_uniform(self->random) };
    uint32_t taken[2] = { 0, 0 };
    HS_FOR_EACH (const hs_migration_t, migration, self->herd->migrations) {
        if (hs_schedule_holds(migration->quota.when, self->batch->new_herd->generation)) {
            uint32_t counts[2];
            count_quota(self, migration->quota, owed, counts);
            for (int side = 0; side < 2; side++) {
                add_migrants(self, side, migration->from, counts[side], &taken[side]);
            }
        }
    }
}

static void
feed(chooser_t *self)
{
    uint32_t all[2];
    for (int side = 0; side < 2; side++) {
        all[side] = self->breeders->count[side];
        /* Those that the plan leaves out get no carrot, but may yet stand in for others. */
        if (self->is_planned) {
            self->breeders->count[side] = hs_put_planned_first(self->batch, self->rep, side);
        }
    }
    for (uint32_t left = self->batch->new_herd->feedings; left != 0; left &= left - 1) {
        int i = __builtin_ctz(left);
        hs_quota_t quota = g_array_index(self->herd->feedings, hs_feeding_t, i).quota;
        double owed[2] = { hs_bulk_random_uniform(self->random),
                           hs_bulk_random_uniform(self->random) };
        uint32_t counts[2];
        count_quota(self, quota, owed, counts);
        for (int side = 0; side < 2; side++) {
            for (uint32_t slot = 0; slot < MIN(counts[side], self->breeders->count[side]); slot++) {
                uint32_t row = *hs_breeders_draw(self->breeders, side, slot, self->random);
                *hs_fed_word(self->batch->new_herd, i, row) |= 1U << row % 32;
            }
        }
    }
    memcpy(self->breeders->count, all, sizeof all);
}

void
hs_choose_breeders(const hs_batch_t *batch, uint32_t rep)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    const hs_regime_t *regime = new_herd->regime;
    hs_breeders_t *breeders = &new_herd->states[rep].breeders;
    hs_bulk_random_t random;
    hs_bulk_random_init(&random, batch, rep, HS_FOR_BREEDERS, 0);
    chooser_t self = { batch, new_herd->spec, rep, breeders, &random, false };
    breeders->harem_mares = regime->harem_mares;
    breeders->ids = batch->rows + hs_genome_ids(&batch->model->genome);
    breeders->stride = batch->model->genome.stride;

    for (int side = 0; side < 2; side++) {
        horses_t own =
            horses_of(&self, side == HS_FROM_SIRE ? regime->sires_from : regime->dams_from, side);
        uint32_t *restrict parents = breeders->parents[side];
        for (uint32_t slot = 0; slot < own.count; slot++) {
            parents[slot] = own.first + slot * own.step;
        }
        breeders->count[side] = own.count;
    }
    if (self.herd->migrations->len > 0) {
        migrate(&self);
    }
    for (int side = 0; side < 2; side++) {
        if (regime->best_share > 0) {
            hs_keep_best(batch, breeders, side, &random);
        }
        if (regime->num_preferences > 0) {
            hs_drop_weightless(batch, breeders, side);
        }
    }
    if (regime->mating->choose != NULL) {
        regime->mating->choose(breeders, &random);
    }
    self.is_planned = regime->mating->by_kinship && breeders->count[HS_FROM_SIRE] > 0 &&
                      breeders->count[HS_FROM_DAM] > 0;
    if (self.is_planned) {
        hs_plan_couples(batch, rep, &random);
    }
    if (new_herd->feedings != 0) {
        feed(&self);
    }
    const bool coupled = regime->mating->couple != NULL;
    if (coupled) {
        /* Feeding moves the fed horses to the front, which must not decide their mates. */
        for (int side = 0; self.herd->feedings->len > 0 && side < 2; side++) {
            hs_breeders_shuffle(breeders, side, breeders->count[side], &random);
        }
        regime->mating->couple(breeders, &random);
    }
    for (int side = coupled; regime->num_preferences > 0 && side < 2; side++) {
        hs_sort_by_weight(batch, &new_herd->states[rep], side);
    }
}
