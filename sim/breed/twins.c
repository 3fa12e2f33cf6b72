/* Twins: the second takes its replicate's next try, with the first one's parents. */
#include "sim/breed/steps.h"

/* The game's chances at birth, and that twins are identical. */
static const double BOTH_LIVE = 0.75;
static const double ONE_LIVES = 0.20;
static const double IDENTICAL = 0.10;

typedef enum { SINGLE, SECOND_TWIN, ONE_TWIN_LOST, BOTH_TWINS_LOST } litter_t;

static bool
carries_twins(const hs_batch_t *batch, const hs_tile_t *tile, size_t i)
{
    enum { STEPS = 1 << (HS_LUCK_SEX - HS_LUCK_TWINS) };
    const hs_locus_t *locus = batch->model->hazards.twin_locus;
    const hs_word_t *dam = batch->rows + tile->parent[HS_FROM_DAM][i] * batch->model->genome.stride;
    double roll = (double) ((tile->random[HS_RANDOM_LUCK][i] >> HS_LUCK_TWINS) % STEPS) + 0.5;
    return roll < locus->gene->facts[hs_row_pair(dam, locus, false)].twins * STEPS;
}

static void
follow_twin(hs_tile_t *tile, size_t i, const hs_twin_t *twin, const hs_word_t *words,
            size_t num_words)
{
    for (int side = 0; side < 2; side++) {
        tile->parent[side][i] = twin->parent[side];
    }
    /* They are conceived together or not at all. */
    hs_word_t *luck = &tile->random[HS_RANDOM_LUCK][i];
    *luck += words[HS_RANDOM_LUCK] % HS_CERTAIN - *luck % HS_CERTAIN;
    bool identical = twin->alike && twin->colt == tile->colt[i];
    for (size_t word = HS_RANDOM_COINS; identical && word < num_words; word++) {
        tile->random[word][i] = words[word];
    }
}

void
hs_conceive_twins(const hs_batch_t *batch, hs_worker_t *worker)
{
    hs_tile_t *tile = &worker->tile;
    size_t num_words = HS_RANDOM_COINS + 2 * batch->model->genome.num_words;
    for (size_t i = 0; i < tile->count; i++) {
        hs_twin_t *twin = &worker->twins[tile->member[i]];
        hs_word_t *words = worker->twin_words + tile->member[i] * num_words;
        worker->litter[i] = twin->waiting ? SECOND_TWIN : SINGLE;
        if (twin->waiting) {
            follow_twin(tile, i, twin, words, num_words);
            twin->waiting = false;
        } else if (carries_twins(batch, tile, i)) {
            hs_random_t random = hs_try_random(tile, i, HS_FOR_TWINS);
            double birth = hs_random_uniform(&random);
            if (birth >= BOTH_LIVE) {
                worker->litter[i] = birth < BOTH_LIVE + ONE_LIVES ? ONE_TWIN_LOST : BOTH_TWINS_LOST;
                continue;
            }
            /* Only the half of all twins that are of one sex can be identical. */
            *twin = (hs_twin_t){ true,
                                 { tile->parent[0][i], tile->parent[1][i] },

                                 tile->colt[i],
                                 hs_random_uniform(&random) < 2 * IDENTICAL };
            for (size_t word = 0; word < num_words; word++) {
                words[word] = tile->random[word][i];
            }
        }
    }
}

void
hs_deliver_twins(const hs_batch_t *batch, hs_worker_t *worker)
{
    hs_tile_t *tile = &worker->tile;
    for (size_t i = 0; i < tile->count; i++) {
        litter_t litter = worker->litter[i];
        if (litter == SECOND_TWIN && tile->verdict[i] == HS_NOT_CONCEIVED) {
            tile->verdict[i] = HS_VOID;
        } else if (litter >= ONE_TWIN_LOST && tile->verdict[i] == HS_KEPT) {
            hs_member_ledger(batch->model, worker->ledgers, tile->member[i])
                ->lost[batch->model->hazards.twinning]++;
            tile->verdict[i] = litter == BOTH_TWINS_LOST ? HS_TWINS_LOST : HS_KEPT;
        }
    }
}
