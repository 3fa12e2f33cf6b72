#include "sim/breed/fill.h"

#include <omp.h>

#include "sim/breed/catching.h"
#include "sim/breed/feasibility.h"
#include "sim/breed/streams.h"
#include "sim/breed/tries.h"

/* After this many tries at one place, it is worth asking whether any try can succeed. */
enum { FEASIBILITY_ATTEMPT = 32 };

static bool
is_open(const hs_rep_state_t *state, uint32_t place)
{
    return state->active && place >= state->staying[0] &&
           (place < state->first_mare || place >= state->first_mare + state->staying[1]);
}

/* Twins take two tries that follow each other, so those must not be sorted by sex. */
static size_t
list_shuffled(const hs_batch_t *batch, hs_worker_t *worker, hs_segment_t segment)
{
    size_t count = 0;
    worker->tile.in_row_order = false;
    for (uint32_t rep = 0; rep < batch->num_reps; rep++) {
        hs_bulk_random_t random;
        hs_bulk_random_init(&random, batch, rep, HS_FOR_ORDER, segment.number);
        size_t first = count;
        for (uint32_t place = segment.first; place < segment.end; place++) {
            if (is_open(&batch->new_herd->states[rep], place)) {
                size_t other = first + hs_bulk_random_below(&random, count - first + 1);
                worker->rep[count] = rep;
                worker->place[count++] = worker->place[other];
                worker->place[other] = place;
            }
        }
    }
    return count;
}

/* In the order of their rows, or replicate by replicate where each has its own breeders. */
static size_t
list_in_order(const hs_batch_t *batch, hs_worker_t *worker, hs_segment_t segment)
{
    const hs_rep_state_t *states = batch->new_herd->states;
    const unsigned shift =
        batch->new_herd->panmictic || batch->new_herd->founding ? batch->model->lane_shift : 0;
    worker->tile.in_row_order = shift == batch->model->lane_shift;
    const uint32_t lanes = 1U << shift;
    const uint32_t rows = (segment.end - segment.first) << shift;
    uint32_t *reps = worker->rep;
    uint32_t *places = worker->place;
    size_t count = 0;
    for (uint32_t group = 0; group < batch->num_reps; group += lanes) {
        bool all_open = true;
        for (uint32_t rep = group; rep < group + lanes; rep++) {
            all_open &= states[rep].active && states[rep].staying[0] + states[rep].staying[1] == 0;
        }
        const size_t first = count;
        batch->kernel->list(reps + first, places + first, rows, group, segment.first, shift);
        count += all_open ? rows : 0;
        for (size_t i = first; !all_open && i < first + rows; i++) {
            reps[count] = reps[i];
            places[count] = places[i];
            count += is_open(&states[reps[i]], places[i]);
        }
    }
    return count;
}

/* Readies the worker for the segment's first attempt. Returns how many places are open. */
static size_t
start_segment(const hs_batch_t *batch, hs_worker_t *worker, hs_segment_t segment)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    memset(worker->ledgers, 0, batch->num_reps * hs_ledger_words(batch->model) * sizeof(uint64_t));
    hs_tile_t *tile = &worker->tile;
    tile->first_replicate = batch->first_replicate;
    tile->generation = new_herd->generation;
    tile->herd = new_herd->herd;
    tile->attempt = 0;
    if (new_herd->founding && new_herd->spec->packs != NULL) {
        hs_start_catching(batch, worker, segment.number);
    }
    if (!new_herd->regime->twins) {
        return list_in_order(batch, worker, segment);
    }
    memset(worker->twins, 0, batch->num_reps * sizeof *worker->twins);
    return list_shuffled(batch, worker, segment);
}

/* A tile of the listed tries. */
static void
make_tile(const hs_batch_t *batch, hs_worker_t *worker, size_t from, size_t count)
{
    worker->tile.rep = worker->rep + from;
    worker->tile.place = worker->place + from;
    worker->tile.count = MIN(count - from, HS_TILE);
    hs_make_tries(batch, worker);
}

static size_t
lethal_cause(const hs_tile_t *tile, size_t i)
{
    for (size_t index = 0;; index++) {
        const hs_loss_cause_t *cause = hs_cause_at(&tile->model->hazards, index);
        const hs_locus_t *locus = cause->locus;
        if (locus != NULL &&
            hs_rule_has_pair(cause->lethal,
                             hs_locus_pair(locus, tile->words[2 * locus->word][i],
                                           tile->words[2 * locus->word + 1][i], tile->colt[i]))) {
            return index;
        }
    }
}

/* Counts the tile's failures, and moves their places to the list from `left` on. */
static size_t
list_failures(hs_worker_t *worker, size_t left)
{
    const hs_tile_t *tile = &worker->tile;
    static const uint8_t all_kept[HS_TILE] = { HS_KEPT };
    if (memcmp(tile->result, all_kept, tile->count) == 0) {
        return left;
    }
    const hs_hazards_t *hazards = &tile->model->hazards;
    const size_t ledger_words = hs_ledger_words(tile->model);
    const size_t first_cause = offsetof(hs_foal_ledger_t, lost) / sizeof(uint64_t);
    const size_t columns[HS_NUM_TRY_RESULTS] = {
        [HS_SOLD] = offsetof(hs_foal_ledger_t, sold) / sizeof(uint64_t),
        [HS_VOID] = offsetof(hs_foal_ledger_t, wasted) / sizeof(uint64_t),
        [HS_NOT_CONCEIVED] = first_cause + hazards->infertility,
        [HS_TWINS_LOST] = first_cause + hazards->twinning,
        [HS_NOT_SURVIVED] = first_cause + hazards->survival,
    };
    /* Without a branch on each result, which would be as hard to predict as the foal. */
    uint16_t failed[HS_TILE + 1];
    size_t num_failed = 0;
    for (size_t from = 0; from < tile->count; from += sizeof(uint64_t)) {
        uint64_t results;
        memcpy(&results, &tile->result[from], sizeof results);
        for (size_t i = from; results != 0 && i < MIN(from + sizeof results, tile->count); i++) {
            failed[num_failed] = (uint16_t) i;
            num_failed += tile->result[i] != HS_KEPT;
        }
    }
    for (size_t k = 0; k < num_failed; k++) {
        size_t i = failed[k];
        size_t column = tile->result[i] == HS_LETHAL ? first_cause + lethal_cause(tile, i)
                                                     : columns[tile->result[i]];
        worker->ledgers[tile->rep[i] * ledger_words + column]++;
        worker->rep[left] = tile->rep[i];
        worker->place[left++] = tile->place[i];
    }
    return left;
}

/* One more try at each listed place. Returns how many are still open. */
static size_t
try_places(const hs_batch_t *batch, hs_worker_t *worker, size_t count)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    hs_tile_t *tile = &worker->tile;
    size_t left = 0;
    for (size_t from = 0; from < count; from += HS_TILE) {
        make_tile(batch, worker, from, count);
        batch->kernel->store(tile, new_herd->rows, batch->model->herds[new_herd->herd].first_place);
        for (size_t i = 0; new_herd->regime->random_sex && i < tile->count; i++) {
            uint32_t row = hs_batch_row_number(batch, new_herd->herd, tile->rep[i], tile->place[i]);
            new_herd->is_colt[row] = (uint8_t) tile->colt[i];
        }
        left = list_failures(worker, left);
    }
    return left;
}

static bool
is_infeasible(const hs_batch_t *batch, uint32_t rep)
{
    hs_new_herd_t *new_herd = batch->new_herd;
    hs_rep_state_t *state = &new_herd->states[rep];
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&new_herd->lock);
    (void) locker;
    if (state->feasibility == HS_NOT_EXAMINED) {
        state->feasibility = hs_can_fill(batch, rep, false) ? HS_FEASIBLE : HS_INFEASIBLE;
    }
    return state->feasibility == HS_INFEASIBLE;
}

/* One replicate's places and tries in a segment. */
typedef struct {
    uint32_t open; /* at first */
    uint32_t left;
    uint64_t tries; /* with those of the coming attempt */
    bool failed;
} try_count_t;

/* Takes the places of the replicates that must stop off the list. */
static size_t
drop_failed(const hs_batch_t *batch, hs_worker_t *worker, try_count_t *counts, size_t count)
{
    uint64_t max_foals = batch->model->scenario->max_foals;
    bool examining = worker->tile.attempt == FEASIBILITY_ATTEMPT && !batch->new_herd->founding;
    for (size_t i = 0; i < count; i++) {
        counts[worker->rep[i]].tries++;
    }
    if (!examining && worker->tile.attempt < max_foals) {
        return count;
    }
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t rep = worker->rep[i];
        try_count_t *so_far = &counts[rep];
        so_far->failed = so_far->failed || so_far->tries > max_foals * so_far->open ||
                         (examining && is_infeasible(batch, rep));
        so_far->left += so_far->failed;
        worker->rep[left] = rep;
        worker->place[left] = worker->place[i];
        left += !so_far->failed;
    }
    return left;
}

static void
add_ledgers(const hs_batch_t *batch, const hs_worker_t *worker, const try_count_t *counts,
            uint32_t number)
{
    hs_new_herd_t *new_herd = batch->new_herd;
    size_t words = hs_ledger_words(batch->model);
    g_mutex_lock(&new_herd->lock);
    for (uint32_t rep = 0; rep < batch->num_reps; rep++) {
        if (!new_herd->states[rep].active) {
            continue;
        }
        uint64_t *ledger = worker->ledgers + rep * words;
        uint32_t kept = counts[rep].open - counts[rep].left;
        for (size_t word = 0; word < words; word++) {
            new_herd->ledgers[rep * words + word] += ledger[word];
        }
        ((hs_foal_ledger_t *) (new_herd->ledgers + rep * words))->kept += kept;
        if (counts[rep].failed && number < new_herd->states[rep].failed_segment) {
            ((hs_foal_ledger_t *) ledger)->kept = kept;
            g_atomic_int_set(&new_herd->states[rep].failed_segment, number);
            memcpy(new_herd->failed_ledgers + rep * words, ledger, words * sizeof *ledger);
        }
    }
    g_mutex_unlock(&new_herd->lock);
}

static void
fill_segment(const hs_batch_t *batch, hs_worker_t *worker, hs_segment_t segment)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    try_count_t counts[HS_MAX_BATCH];
    for (uint32_t rep = 0; rep < batch->num_reps; rep++) {
        const hs_rep_state_t *state = &new_herd->states[rep];
        uint32_t open = segment.end - segment.first -
                        hs_segment_overlap(segment, 0, state->staying[0]) -
                        hs_segment_overlap(segment, state->first_mare, state->staying[1]);
        counts[rep] = (try_count_t){ .open = open, .tries = open };
    }
    size_t count = start_segment(batch, worker, segment);
    while (count > 0) {
        /* Only a batch of one has several segments. */
        if ((uint32_t) g_atomic_int_get(&new_herd->states[0].failed_segment) < segment.number) {
            return;
        }
        size_t open = count;
        count = try_places(batch, worker, count);
        /* However rare a kept horse is, places fill in step with the tries that are made. */
        if (batch->progress != NULL && count < open) {
            hs_progress_add(batch->progress,
                            (double) (open - count) / batch->num_reps / batch->model->capacity);
        }
        worker->tile.attempt++;
        count = drop_failed(batch, worker, counts, count);
    }
    add_ledgers(batch, worker, counts, segment.number);
}

void
hs_fill_herd(hs_batch_t *batch)
{
    hs_new_herd_t *new_herd = batch->new_herd;
    memset(new_herd->ledgers, 0,
           batch->num_reps * hs_ledger_words(batch->model) * sizeof(uint64_t));
    uint32_t size = new_herd->regime->size;
    uint32_t num_segments = hs_count_segments(size);
    if (num_segments == 1) {
        fill_segment(batch, batch->workers, hs_segment_at(size, 0));
        return;
    }
#pragma omp parallel for num_threads(batch->threads) schedule(static)
    for (uint32_t number = 0; number < num_segments; number++) {
        fill_segment(batch, &batch->workers[omp_get_thread_num()], hs_segment_at(size, number));
    }
}

/* A herd gives up after a poor run of tries, so those would put its keep rate too low. */
void
hs_sample_keep_rates(const hs_batch_t *batch, uint32_t failed_segment)
{
    enum { MOST_TRIES_IN_RUN = 1 << 25 };
    const uint64_t unused_attempt = (uint64_t) 1 << 36;
    const hs_scenario_t *scenario = batch->model->scenario;
    hs_worker_t *worker = batch->workers;
    hs_tile_t *tile = &worker->tile;
    hs_segment_t segment = hs_segment_at(batch->new_herd->regime->size, failed_segment);
    size_t count = start_segment(batch, worker, segment);
    uint64_t places = MAX(segment.end - segment.first, 1);
    uint64_t most = MOST_TRIES_IN_RUN / scenario->replicates / places;
    for (uint64_t attempt = 0; attempt < CLAMP(most, 1, scenario->max_foals); attempt++) {
        tile->attempt = unused_attempt + attempt;
        for (size_t from = 0; from < count; from += HS_TILE) {
            make_tile(batch, worker, from, count);
            for (size_t i = 0; i < tile->count; i++) {
                hs_foal_ledger_t *ledger =
                    hs_ledger_at(batch->model, batch->new_herd->ledgers, tile->rep[i]);
                ledger->sample_tried++;
                ledger->sample_kept += tile->result[i] == HS_KEPT;
            }
        }
    }
}
