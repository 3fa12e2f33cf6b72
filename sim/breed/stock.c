/* The breeding stock of one herd: its own horses, less those passed over, with migrants among them,
 * coupled and fed. */
#include <gsl/gsl_statistics_double.h>

#include "sim/breed/steps.h"

typedef struct {
    const hs_batch_t *batch;
    const hs_herd_t *herd;
    const hs_regime_t *regime;
    uint32_t member;
    hs_stock_t *stock;
    hs_random_t random;
} chooser_t;

static void
weigh_herd(hs_batch_t *batch, size_t herd, bool *weighed)
{
    const hs_filling_t *filling = batch->filling;
    hs_tile_t *tile = &batch->workers[0].tile;
    for (size_t index = 0; !weighed[herd] && index < hs_count_spans(batch, herd); index++) {
        uint32_t first_member = 0;
        hs_span_t span = hs_span_at(batch, herd, index, &first_member);
        size_t first_row = (size_t) (span.rows - batch->rows) / batch->model->genome.stride;
        batch->kernel->survey(tile, filling->plan->preferences, &span);
        batch->kernel->weigh(tile, filling->plan->preferences, filling->regime, span.count,
                             filling->weights + first_row);
    }
    weighed[herd] = true;
}

void
hs_weigh_parents(hs_batch_t *batch)
{
    const hs_filling_t *filling = batch->filling;
    const GArray *migrations = hs_scenario_herd(batch->model->scenario, filling->herd)->migrations;
    bool weighed[2 * HS_MAX_HERDS] = { false };
    weigh_herd(batch, filling->regime->sires_from, weighed);
    weigh_herd(batch, filling->regime->dams_from, weighed);
    for (size_t i = 0; i < migrations->len; i++) {
        const hs_migration_t *migration = &g_array_index(migrations, hs_migration_t, i);
        if (hs_when_holds(migration->quota.when, filling->generation)) {
            weigh_herd(batch, migration->from, weighed);
        }
    }
}

/* One sex of a herd: `count` rows from `first`, `step` apart. */
typedef struct {
    uint32_t first, step, count;
} horses_t;

static horses_t
horses_of(const chooser_t *self, uint32_t herd, int side)
{
    hs_headcount_t heads = hs_batch_heads(self->batch, herd)[self->member];
    bool sires = side == HS_FROM_SIRE;
    return (horses_t){
        hs_batch_row_number(self->batch, herd, self->member, sires ? 0 : heads.stallions),
        1U << self->batch->model->lane_shift, sires ? heads.stallions : heads.size - heads.stallions
    };
}

/* Brings a random one of the parents from `slot` on to that slot. */
static hs_parent_t *
draw_to(chooser_t *self, int side, uint32_t slot)
{
    hs_parent_t *parents = self->stock->parents[side];
    hs_parent_t *drawn =
        &parents[slot + hs_random_below(&self->random, self->stock->count[side] - slot)];
    hs_parent_t held = *drawn;
    *drawn = parents[slot];
    parents[slot] = held;
    return &parents[slot];
}

static void
shuffle(chooser_t *self, int side, uint32_t slots)
{
    for (uint32_t slot = 0; slot < slots; slot++) {
        draw_to(self, side, slot);
    }
}

/* How many of each sex a quota takes. Fractions of a horse are rounded at random, so that they are
 * right on average; `owed` carries them from one quota to the next. */
static void
count_quota(chooser_t *self, hs_quota_t quota, double owed[2], uint32_t counts[2])
{
    uint32_t stallions = quota.sexes == HS_STALLIONS ? quota.horses : 0;
    if (quota.sexes == HS_ANY_SEX && quota.horses > 0) {
        stallions = (quota.horses + (uint32_t) hs_random_below(&self->random, 2)) / 2;
    }
    for (int side = 0; side < 2; side++) {
        bool taken = quota.sexes != (side == HS_FROM_SIRE ? HS_MARES : HS_STALLIONS);
        owed[side] += taken ? quota.share * MAX(self->stock->count[side], 1) : 0;
        uint32_t by_share = (uint32_t) owed[side];
        owed[side] -= by_share;
        counts[side] = by_share + (side == HS_FROM_SIRE ? stallions : quota.horses - stallions);
    }
}

/* Each migrant takes the slot of one of the herd's own, while any is left. */
static void
let_in(chooser_t *self, int side, horses_t source, uint32_t count, uint32_t *taken)
{
    if (source.count == 0 || count == 0) {
        return;
    }
    /* Neighbours in a herd are no more alike than other horses, so a run of them is a fair draw. */
    uint32_t next = (uint32_t) hs_random_below(&self->random, source.count);
    for (; count > 0 && *taken < self->batch->model->max_parents; count--) {
        self->stock->count[side] = MAX(self->stock->count[side], *taken + 1);
        *draw_to(self, side, (*taken)++) = (hs_parent_t){ source.first + next * source.step, 0 };
        next = next + 1 < source.count ? next + 1 : 0;
    }
}

static void
migrate(chooser_t *self)
{
    double owed[2] = { hs_random_uniform(&self->random), hs_random_uniform(&self->random) };
    uint32_t taken[2] = { 0, 0 };
    for (size_t i = 0; i < self->herd->migrations->len; i++) {
        const hs_migration_t *migration = &g_array_index(self->herd->migrations, hs_migration_t, i);
        if (hs_when_holds(migration->quota.when, self->batch->filling->generation)) {
            uint32_t counts[2];
            count_quota(self, migration->quota, owed, counts);
            for (int side = 0; side < 2; side++) {
                let_in(self, side, horses_of(self, migration->from, side), counts[side],
                       &taken[side]);
            }
        }
    }
}

static void
keep_best(chooser_t *self, int side)
{
    const hs_batch_t *batch = self->batch;
    hs_parent_t *parents = self->stock->parents[side];
    uint32_t count = self->stock->count[side];
    uint32_t wanted = MAX((uint32_t) lround(self->regime->best_share * count), 1);
    if (wanted >= count) {
        return;
    }
    /* So that ties fall at random. */
    shuffle(self, side, count);
    double *scores = batch->filling->scratch;
    double *sorted = scores + count;
    for (uint32_t slot = 0; slot < count; slot++) {
        hs_body_t body = hs_row_body(&batch->model->lines,
                                     batch->rows + parents[slot].row * batch->model->genome.stride);
        double score = hs_body_number(&body, self->regime->best_stat);
        scores[slot] = sorted[slot] = self->regime->best_is_lowest ? score : -score;
    }
    double cut = gsl_stats_select(sorted, 1, count, wanted - 1);
    uint32_t ties = wanted;
    for (uint32_t slot = 0; slot < count; slot++) {
        ties -= scores[slot] < cut;
    }
    uint32_t kept = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        bool tied = scores[slot] == cut && ties > 0;
        ties -= tied;
        parents[kept] = parents[slot];
        kept += tied || scores[slot] < cut;
    }
    self->stock->count[side] = kept;
}

static void
drop_weightless(chooser_t *self, int side)
{
    hs_parent_t *parents = self->stock->parents[side];
    uint32_t kept = 0;
    for (uint32_t slot = 0; slot < self->stock->count[side]; slot++) {
        parents[kept] = parents[slot];
        kept += self->batch->filling->weights[parents[slot].row] > 0;
    }
    self->stock->count[side] = kept;
}

/* Harems are filled one after another; horses that are left over do not breed. */
static void
choose_mates(chooser_t *self, uint32_t mares_each)
{
    uint32_t *count = self->stock->count;
    uint32_t dams = (uint32_t) MIN(count[HS_FROM_DAM], (uint64_t) count[HS_FROM_SIRE] * mares_each);
    uint32_t sires = (dams + mares_each - 1) / mares_each;
    shuffle(self, HS_FROM_DAM, dams);
    shuffle(self, HS_FROM_SIRE, sires < count[HS_FROM_SIRE] || dams % mares_each != 0 ? sires : 0);
    count[HS_FROM_DAM] = dams;
    count[HS_FROM_SIRE] = sires;
}

static void
feed(chooser_t *self)
{
    for (size_t i = 0; i < self->herd->feedings->len; i++) {
        hs_quota_t quota = g_array_index(self->herd->feedings, hs_feeding_t, i).quota;
        if (!hs_when_holds(quota.when, self->batch->filling->generation)) {
            continue;
        }
        double owed[2] = { hs_random_uniform(&self->random), hs_random_uniform(&self->random) };
        uint32_t counts[2];
        count_quota(self, quota, owed, counts);
        for (int side = 0; side < 2; side++) {
            for (uint32_t slot = 0; slot < MIN(counts[side], self->stock->count[side]); slot++) {
                draw_to(self, side, slot)->fed |= 1U << i;
            }
        }
    }
}

/* Gives each dam's slot her sire. */
static void
couple(chooser_t *self, uint32_t mares_each)
{
    hs_stock_t *stock = self->stock;
    /* Feeding has moved the fed horses to the front. */
    shuffle(self, HS_FROM_DAM, self->herd->feedings->len > 0 ? stock->count[HS_FROM_DAM] : 0);
    hs_parent_t *sires = stock->parents[HS_FROM_SIRE];
    for (uint32_t sire = stock->count[HS_FROM_SIRE]; sire-- > 0;) {
        uint32_t first = sire * mares_each;
        for (uint32_t slot = MIN(first + mares_each, stock->count[HS_FROM_DAM]); slot-- > first;) {
            sires[slot] = sires[sire];
        }
    }
    stock->count[HS_FROM_SIRE] = stock->count[HS_FROM_DAM];
}

/* A couple's weight is the product of its two horses'. */
static void
apply_weights(const chooser_t *self)
{
    const hs_filling_t *filling = self->batch->filling;
    const hs_stock_t *stock = self->stock;
    for (int side = stock->coupled; side < 2; side++) {
        for (uint32_t slot = 0; slot < stock->count[side]; slot++) {
            filling->scratch[slot] =
                filling->weights[stock->parents[side][slot].row] *
                (stock->coupled ? filling->weights[stock->parents[HS_FROM_SIRE][slot].row] : 1);
        }
        hs_build_alias(filling->scratch, stock->count[side], filling->slots, stock->alias[side]);
    }
}

void
hs_choose_stock(const hs_batch_t *batch, uint32_t member)
{
    const hs_filling_t *filling = batch->filling;
    const hs_regime_t *regime = filling->regime;
    hs_stock_t *stock = &filling->members[member].stock;
    chooser_t self = { batch,  hs_scenario_herd(batch->model->scenario, filling->herd),
                       regime, member,
                       stock,  hs_member_random(batch, member, HS_FOR_STOCK, 0) };
    stock->coupled = regime->mating == HS_MATE_PAIRS || regime->mating == HS_MATE_HAREM;
    stock->weighted = regime->num_preferences > 0;
    for (int side = 0; side < 2; side++) {
        horses_t own =
            horses_of(&self, side == HS_FROM_SIRE ? regime->sires_from : regime->dams_from, side);
        hs_parent_t *restrict parents = stock->parents[side];
        for (uint32_t slot = 0; slot < own.count; slot++) {
            parents[slot] = (hs_parent_t){ own.first + slot * own.step, 0 };
        }
        stock->count[side] = own.count;
    }
    if (self.herd->migrations->len > 0) {
        migrate(&self);
    }
    for (int side = 0; side < 2; side++) {
        if (regime->best_share > 0) {
            keep_best(&self, side);
        }
        if (stock->weighted) {
            drop_weightless(&self, side);
        }
    }
    uint32_t mares_each = regime->mating == HS_MATE_HAREM ? regime->harem_mares : 1;
    if (stock->coupled) {
        choose_mates(&self, mares_each);
    }
    feed(&self);
    if (stock->coupled) {
        couple(&self, mares_each);
    }
    if (stock->weighted) {
        apply_weights(&self);
    }
}
