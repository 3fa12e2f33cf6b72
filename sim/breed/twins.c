#include "sim/breed/twins.h"

#include "sim/breed/gametes.h"
#include "sim/breed/streams.h"

typedef enum {
    AS_ANY_FOAL,
    FIRST_IDENTICAL,
    SECOND_IDENTICAL,
    SECOND_FRATERNAL,
    ONE_TWIN_LOST,
    BOTH_TWINS_LOST
} litter_t;

static bool
carries_twins(const hs_batch_t *batch, const hs_tile_t *tile, size_t i)
{
    enum { STEPS = 1 << (HS_EVENT_SEX - HS_EVENT_TWINS) };
    const hs_locus_t *locus = batch->model->hazards.twin_locus;
    const hs_word_t *dam = batch->rows + tile->parent[HS_FROM_DAM][i] * batch->model->genome.stride;
    double uniform = (double) ((tile->random[HS_RANDOM_EVENTS][i] >> HS_EVENT_TWINS) % STEPS) + 0.5;
    return uniform < locus->gene->effects[hs_row_pair(dam, locus, false)].twins * STEPS;
}

/* The try found no twin waiting for its sex or for either, so both of those are free. */
static litter_t
conceive_first(const hs_batch_t *batch, const hs_tile_t *tile, size_t i, hs_twins_t *twins)
{
    const hs_gene_t *gene = batch->model->hazards.twin_locus->gene;
    const double both_live = gene->twin_births.both_live;
    hs_random_t random = hs_try_random(tile, i, HS_FOR_TWINS);
    double birth = hs_random_uniform(&random);
    if (batch->model->scenario->health == HS_HEALTH_FULL && birth >= both_live) {
        return birth < both_live + gene->twin_births.one_lives ? ONE_TWIN_LOST : BOTH_TWINS_LOST;
    }
    bool identical = hs_random_uniform(&random) < gene->twin_births.identical;
    bool same_sex = identical || hs_sire_bias(batch, tile, i) != HS_PASS_EITHER;
    unsigned sex = same_sex ? tile->colt[i] : HS_EITHER_SEX;
    twins->waiting |= 1U << sex;
    twins->by_sex[sex] =
        (hs_twin_t){ { tile->parent[HS_FROM_SIRE][i], tile->parent[HS_FROM_DAM][i] },
                     (uint32_t) (tile->random[HS_RANDOM_EVENTS][i] % HS_CERTAIN),
                     identical };
    return identical ? FIRST_IDENTICAL : AS_ANY_FOAL;
}

static litter_t
conceive_second(const hs_batch_t *batch, hs_tile_t *tile, size_t i, hs_twins_t *twins, unsigned sex)
{
    const hs_twin_t *twin = &twins->by_sex[sex];
    twins->waiting &= ~(1U << sex);
    for (int side = 0; side < 2; side++) {
        tile->parent[side][i] = twin->parent[side];
    }
    /* They are conceived together or not at all. */
    hs_word_t *events = &tile->random[HS_RANDOM_EVENTS][i];
    *events += twin->conception - *events % HS_CERTAIN;
    /* What the try's own sire had decided no longer holds. */
    tile->result[i] = HS_KEPT;
    if (batch->new_herd->regime->random_sex) {
        tile->colt[i] = sex == HS_EITHER_SEX ? (uint32_t) *events >> HS_EVENT_SEX : sex;
    }
    return twin->identical ? SECOND_IDENTICAL : SECOND_FRATERNAL;
}

void
hs_conceive_twins(const hs_batch_t *batch, hs_worker_t *worker)
{
    hs_tile_t *tile = &worker->tile;
    const unsigned any_place = batch->new_herd->regime->random_sex ? ~0U : 1U << HS_EITHER_SEX;
    memset(worker->litter, AS_ANY_FOAL, sizeof worker->litter);
    for (size_t i = 0; i < tile->count; i++) {
        hs_twins_t *twins = &worker->twins[tile->rep[i]];
        unsigned fitting = twins->waiting & (any_place | 1U << tile->colt[i]);
        if (fitting != 0) {
            worker->litter[i] =
                (uint8_t) conceive_second(batch, tile, i, twins, (unsigned) __builtin_ctz(fitting));
        } else if (carries_twins(batch, tile, i) && tile->result[i] != HS_VOID) {
            worker->litter[i] = (uint8_t) conceive_first(batch, tile, i, twins);
        }
    }
}

/* The finished foal is copied, so that carrots, mutation and perturbation cannot set the two apart.
 */
static void
share_genome(hs_worker_t *worker, size_t i)
{
    hs_tile_t *tile = &worker->tile;
    size_t stride = tile->model->genome.stride;
    hs_word_t *first = worker->twin_rows + (2 * tile->rep[i] + tile->colt[i]) * stride;
    for (size_t word = 0; word < stride; word++) {
        if (worker->litter[i] == FIRST_IDENTICAL) {
            first[word] = tile->words[word][i];
        } else {
            tile->words[word][i] = first[word];
        }
    }
}

void
hs_deliver_twins(const hs_batch_t *batch, hs_worker_t *worker)
{
    hs_tile_t *tile = &worker->tile;
    for (size_t i = 0; i < tile->count; i++) {
        litter_t litter = worker->litter[i];
        if (litter == AS_ANY_FOAL) {
            continue;
        }
        if (tile->result[i] == HS_NOT_CONCEIVED) {
            /* It is one mating that did not take, not two. */
            bool second = litter == SECOND_IDENTICAL || litter == SECOND_FRATERNAL;
            tile->result[i] = second ? HS_VOID : HS_NOT_CONCEIVED;
        } else if (litter == FIRST_IDENTICAL || litter == SECOND_IDENTICAL) {
            share_genome(worker, i);
        } else if (litter == ONE_TWIN_LOST || litter == BOTH_TWINS_LOST) {
            hs_ledger_at(batch->model, worker->ledgers, tile->rep[i])
                ->lost[batch->model->hazards.twinning]++;
            tile->result[i] = litter == BOTH_TWINS_LOST ? HS_TWINS_LOST : HS_KEPT;
        }
    }
}
