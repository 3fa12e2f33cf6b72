#include "sim/breed/tries.h"

#include "sim/breed/bloodlines.h"
#include "sim/breed/eyes.h"
#include "sim/breed/founders.h"
#include "sim/breed/gametes.h"
#include "sim/breed/least_kinship.h"
#include "sim/breed/streams.h"
#include "sim/breed/studbook.h"
#include "sim/breed/twins.h"

static void
copy_fully_known(hs_tile_t *tile, const hs_herd_model_t *herd)
{
    const hs_genome_t *genome = &tile->model->genome;
    for (size_t i = 0; i < tile->count; i++) {
        if (herd->listed[tile->place[i]]->partly_known != NULL) {
            continue;
        }
        const hs_horse_t *horse = &herd->listed[tile->place[i]]->horse;
        HS_FOR_EACH_POINTER (const hs_locus_t, locus, genome->stored) {
            hs_pair_t pair =
                hs_gene_fit_pair(locus->gene, horse->pairs[locus->gene->index], tile->colt[i]);
            for (int side = 0; side < 2; side++) {
                hs_word_t *word = &tile->words[2 * locus->word + side][i];
                *word = hs_locus_with(locus, *word, hs_founder_allele(locus->gene, pair, side));
            }
        }
    }
}

static void
make_founders(const hs_batch_t *batch, hs_worker_t *worker)
{
    hs_tile_t *tile = &worker->tile;
    const hs_herd_model_t *herd = &batch->model->herds[tile->herd];
    if (herd->sampler != NULL) {
        hs_draw_founders(batch, worker);
    } else {
        memset(tile->words, 0, batch->model->genome.stride * sizeof(hs_column_t));
    }
    if (herd->listed != NULL) {
        copy_fully_known(tile, herd);
    }
    if (batch->model->genome.num_lines > 0) {
        hs_found_lines(tile);
    }
}

/* For a run of tries of one replicate. */
static void
draw_couples(const hs_batch_t *batch, hs_tile_t *tile, size_t first, size_t count,
             const hs_word_t *random)
{
    const hs_rep_state_t *state = &batch->new_herd->states[tile->rep[first]];
    const hs_breeders_t *breeders = &state->breeders;
    const bool coupled = batch->new_herd->regime->mating->couple != NULL;
    uint32_t *sires = tile->parent[HS_FROM_SIRE] + first;
    uint32_t *dams = tile->parent[HS_FROM_DAM] + first;
    for (int side = coupled; side < 2; side++) {
        hs_weight_class_t even = { 0, 0, breeders->count[side], 32 };
        bool weighted = state->num_classes[side] > 0;
        batch->kernel->pick_slots(
            random, side == HS_FROM_SIRE, count, weighted ? state->classes[side] : &even,
            weighted ? state->num_classes[side] : 1, side == HS_FROM_SIRE ? sires : dams);
    }
    const uint32_t *sire_slots = coupled ? dams : sires;
    for (size_t i = 0; i < count; i++) {
        sires[i] = breeders->parents[HS_FROM_SIRE][sire_slots[i]];
        dams[i] = breeders->parents[HS_FROM_DAM][dams[i]];
    }
}

/* The first of the tries from `first` to `end` whose couple the mating system bars, or `end`. */
static size_t
next_barred(const hs_batch_t *batch, const hs_tile_t *tile, size_t first, size_t end)
{
    const hs_breeders_t *breeders = &batch->new_herd->states[tile->rep[first]].breeders;
    return first + batch->new_herd->regime->mating->first_barred(
                       breeders, tile->parent[HS_FROM_SIRE] + first,
                       tile->parent[HS_FROM_DAM] + first, end - first);
}

/* Where nearly every couple is barred, such a couple breeds rather than let the herd end. */
static void
redraw_couple(const hs_batch_t *batch, hs_tile_t *tile, size_t i)
{
    enum { MOST_REDRAWS = 100 };
    const hs_breeders_t *breeders = &batch->new_herd->states[tile->rep[i]].breeders;
    uint64_t couples = (uint64_t) breeders->count[HS_FROM_SIRE] * breeders->count[HS_FROM_DAM];
    hs_random_t random = hs_try_random(tile, i, HS_FOR_REDRAWS);
    uint64_t redraws = couples > 1 ? MIN(8 * couples, MOST_REDRAWS) : 0;
    for (bool barred = true; barred && redraws > 0; redraws--) {
        draw_couples(batch, tile, i, 1, &(hs_word_t){ hs_random_word(&random) });
        barred = next_barred(batch, tile, i, i + 1) == i;
    }
}

static void
draw_parents(const hs_batch_t *batch, hs_tile_t *tile)
{
    const size_t count = tile->count;
    /* The tries are in the order of their replicates. */
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (size_t step = HS_TILE / 2; step > 0; step /= 2) {
            end += end + step < count && tile->rep[end + step] == tile->rep[first] ? step : 0;
        }
        end++;
        draw_couples(batch, tile, first, end - first, tile->random[HS_RANDOM_PARENTS] + first);
        const bool bars = batch->new_herd->regime->mating->first_barred != NULL;
        for (size_t i = first; bars && i < end && (i = next_barred(batch, tile, i, end)) < end;
             i++) {
            redraw_couple(batch, tile, i);
        }
    }
}

static void
make_foals(const hs_batch_t *batch, hs_worker_t *worker)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    const hs_scenario_t *scenario = batch->model->scenario;
    hs_tile_t *tile = &worker->tile;
    bool fed = new_herd->feedings != 0;
    bool planned = new_herd->regime->mating->by_kinship;
    if (!new_herd->panmictic && !(planned && hs_plan_is_whole(tile))) {
        draw_parents(batch, tile);
    }
    if (planned) {
        hs_follow_plan(batch, tile);
    }
    if (fed) {
        hs_apply_sex_bias(batch, tile);
    }
    if (new_herd->regime->twins) {
        hs_conceive_twins(batch, worker);
    }
    if (batch->model->kinship != NULL) {
        hs_note_parents(batch, tile);
    }
    batch->kernel->inherit(tile, batch->rows);
    if (scenario->perturbs_values) {
        batch->kernel->perturb(tile);
    }
    if (fed) {
        hs_apply_carrots(batch, tile);
    }
    if (scenario->mutation > 0) {
        hs_mutate(tile);
    }
    if (new_herd->regime->twins) {
        hs_deliver_twins(batch, worker);
    }
}

/* An id tells the generation and place of birth apart from all others, and is odd for a stallion.
 */
static void
give_ids(const hs_batch_t *batch, hs_tile_t *tile)
{
    const hs_model_t *model = batch->model;
    size_t stride = model->genome.stride;
    size_t ids = hs_genome_ids(&model->genome);
    uint64_t first =
        (uint64_t) tile->generation * model->capacity + model->herds[tile->herd].first_place + 1;
    const size_t count = tile->count;
    const uint32_t *restrict place = tile->place, *restrict colt = tile->colt;
    hs_column_t *restrict words = tile->words + ids;
    for (size_t i = 0; i < count; i++) {
        words[HS_OWN_WORD][i] = 2 * (first + place[i]) + colt[i];
    }
    const hs_word_t *restrict parents = batch->rows + ids + HS_OWN_WORD;
    const bool founding = batch->new_herd->founding, recorded = model->scenario->record_pedigree;
    for (size_t i = 0; i < count; i++) {
        hs_word_t sire = founding ? 0 : parents[tile->parent[HS_FROM_SIRE][i] * stride];
        hs_word_t dam = founding ? 0 : parents[tile->parent[HS_FROM_DAM][i] * stride];
        words[HS_LOW_HALVES][i] = (sire & UINT32_MAX) | dam << 32;
        if (recorded) {
            words[HS_HIGH_HALVES][i] = sire >> 32 | dam >> 32 << 32;
        }
    }
}

void
hs_make_tries(const hs_batch_t *batch, hs_worker_t *worker)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    hs_tile_t *tile = &worker->tile;
    hs_headcount_t heads = hs_batch_heads(batch, new_herd->herd)[tile->rep[0]];
    hs_breeding_herd_t parents = { batch->rows,
                                   new_herd->rows,
                                   batch->model->herds[new_herd->herd].first_place,
                                   heads.stallions,
                                   heads.size - heads.stallions,
                                   new_herd->panmictic };
    batch->kernel->start_tries(tile, new_herd->regime->stallions, new_herd->regime->random_sex,
                               &parents);
    if (new_herd->founding) {
        make_founders(batch, worker);
    } else {
        make_foals(batch, worker);
    }
    if (batch->model->eye_askers != NULL) {
        hs_overwrite_eyes(batch, tile);
    }
    if (batch->model->genome.has_ids) {
        give_ids(batch, tile);
    }
    if (new_herd->circuits->filter != NULL) {
        batch->kernel->filter(tile, new_herd->circuits->filter, new_herd->regime->survival);
    }
}
