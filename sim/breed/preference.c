#include "sim/breed/preference.h"

#include <omp.h>

#include "sim/breed/line_census.h"

static void
rate_span(const hs_batch_t *batch, hs_worker_t *worker, size_t herd, size_t index)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    const hs_regime_t *regime = new_herd->regime;
    uint32_t first_rep = 0;
    hs_span_t span = hs_span_at(batch, herd, index, &first_rep);
    size_t first_row = hs_span_first_row(batch, &span);
    if (regime->best_share > 0) {
        batch->kernel->rate(&worker->tile, &span, regime, new_herd->scores + first_row);
    } else {
        batch->kernel->evaluate(&worker->tile, new_herd->circuits->preferences, &span);
        batch->kernel->match(&worker->tile, new_herd->circuits->preferences, span.count,
                             new_herd->matches + first_row);
    }
}

static void
rate_herd(hs_batch_t *batch, size_t herd, bool *rated)
{
    const hs_regime_t *regime = batch->new_herd->regime;
    rated[herd] |= regime->best_share > 0 && hs_census_has_scores(batch, herd, regime);
    size_t num_spans = rated[herd] ? 0 : hs_count_spans(batch, herd);
    rated[herd] = true;
#pragma omp parallel for num_threads(batch->threads) schedule(static) if (num_spans > 8)
    for (size_t index = 0; index < num_spans; index++) {
        rate_span(batch, &batch->workers[omp_get_thread_num()], herd, index);
    }
}

void
hs_rate_parents(hs_batch_t *batch)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    bool rated[2 * HS_MAX_HERDS] = { false };
    rate_herd(batch, new_herd->regime->sires_from, rated);
    rate_herd(batch, new_herd->regime->dams_from, rated);
    HS_FOR_EACH (const hs_migration_t, migration, new_herd->spec->migrations) {
        if (hs_schedule_holds(migration->quota.when, new_herd->generation)) {
            rate_herd(batch, migration->from, rated);
        }
    }
}

/* The worst score that is kept, how many have it, and how many of those are kept. */
typedef struct {
    uint32_t score, tied, open;
} cut_t;

/* Each round counts the scores in bins, and goes on with the bin that has the cut, so that no
 * branch depends on a score. `kept` is scratch. */
static cut_t
find_cut(const uint32_t *scores, uint32_t count, uint32_t wanted, uint32_t *kept)
{
    enum { MOST_BITS = 11 };
    for (;; scores = kept) {
        int32_t least = INT32_MAX, most = 0;
#pragma omp simd reduction(min : least) reduction(max : most)
        for (uint32_t i = 0; i < count; i++) {
            least = MIN(least, (int32_t) scores[i]);
            most = MAX(most, (int32_t) scores[i]);
        }
        if (least == most) {
            return (cut_t){ (uint32_t) least, count, wanted };
        }
        const unsigned bits = MIN(g_bit_storage(count), MOST_BITS);
        const unsigned shift = MAX(g_bit_storage(most - least), bits) - bits;
        uint32_t sizes[1 << MOST_BITS];
        memset(sizes, 0, sizeof *sizes << bits);
        for (uint32_t i = 0; i < count; i++) {
            sizes[(scores[i] - least) >> shift]++;
        }
        uint32_t bin = 0;
        for (; wanted > sizes[bin]; bin++) {
            wanted -= sizes[bin];
        }
        uint32_t found = 0;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t score = scores[i];
            kept[found] = score;
            found += (score - least) >> shift == bin;
        }
        count = found;
    }
}

/* The lower a score, the better. */
void
hs_keep_best(const hs_batch_t *batch, hs_breeders_t *breeders, int side, hs_bulk_random_t *random)
{
    uint32_t *parents = breeders->parents[side];
    uint32_t count = breeders->count[side];
    uint32_t wanted = MAX((uint32_t) lround(batch->new_herd->regime->best_share * count), 1);
    if (wanted >= count) {
        return;
    }
    uint32_t *scores = batch->new_herd->slots;
    for (uint32_t slot = 0; slot < count; slot++) {
        scores[slot] = batch->new_herd->scores[parents[slot]];
    }
    cut_t cut = find_cut(scores, count, wanted, scores + count);
    uint32_t kept = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        const uint32_t score = scores[slot];
        bool wins_tie = score == cut.score && hs_bulk_random_below(random, cut.tied--) < cut.open;
        cut.open -= wins_tie;
        parents[kept] = parents[slot];
        kept += wins_tie | (score < cut.score);
    }
    breeders->count[side] = kept;
}

/* A couple's matches are its dam's, and above those its sire's. */
static double
weight_of(const hs_regime_t *regime, unsigned matches)
{
    double weight = 1;
    for (; matches != 0; matches &= matches - 1) {
        weight *= regime->preferences[__builtin_ctz(matches) % HS_MAX_PREFERENCES].weight;
    }
    return weight;
}

double
hs_preference_weight(const hs_batch_t *batch, uint32_t row)
{
    return weight_of(batch->new_herd->regime, batch->new_herd->matches[row]);
}

void
hs_drop_weightless(const hs_batch_t *batch, hs_breeders_t *breeders, int side)
{
    const hs_regime_t *regime = batch->new_herd->regime;
    unsigned barred = 0;
    for (size_t k = regime->num_preferences; k-- > 0;) {
        barred = barred << 1 | (regime->preferences[k].weight == 0);
    }
    if (barred == 0) {
        return;
    }
    uint32_t *parents = breeders->parents[side];
    uint32_t kept = 0;
    for (uint32_t slot = 0; slot < breeders->count[side]; slot++) {
        parents[kept] = parents[slot];
        kept += (batch->new_herd->matches[parents[slot]] & barred) == 0;
    }
    breeders->count[side] = kept;
}

/* Divides the 32-bit random numbers among the classes by weight. `matches` has an entry for each.
 * `sizes`, by matches, are turned into first slots. */
static void
divide_range(const hs_regime_t *regime, hs_weight_class_t *classes, uint32_t num_classes,
             uint32_t *sizes, const uint32_t *matches)
{
    double total = 0;
    for (uint32_t c = 0; c < num_classes; c++) {
        total += weight_of(regime, matches[c]) * sizes[matches[c]];
    }
    double reached = 0;
    uint32_t first_slot = 0;
    uint64_t from = 0;
    for (uint32_t c = 0; c < num_classes; c++) {
        uint32_t size = sizes[matches[c]];
        reached += weight_of(regime, matches[c]) * size;
        /* Every class gets at least one random number, however light it is. */
        uint64_t end = (uint64_t) (reached / total * (0x1p32 - num_classes)) + c + 1;
        end = c + 1 == num_classes ? (uint64_t) 1 << 32 : end;
        /* As many bits as fit, or rounding would short-change the class's last slots. */
        unsigned shift = 63 - g_bit_storage(size);
        classes[c] = (hs_weight_class_t){ (uint32_t) from, first_slot,
                                          ((uint64_t) size << shift) / (end - from), shift };
        sizes[matches[c]] = first_slot;
        first_slot += size;
        from = end;
    }
}

/* A counting sort on the matches. Couples move together. */
void
hs_sort_by_weight(const hs_batch_t *batch, hs_rep_state_t *state, int side)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    const hs_breeders_t *breeders = &state->breeders;
    const uint32_t count = breeders->count[side];
    uint32_t *own = breeders->parents[side];
    uint32_t *mates = breeders->parents[HS_FROM_SIRE];
    uint32_t *restrict sizes = new_herd->class_sizes;
    uint32_t *restrict sorted = new_herd->slots;
    uint32_t *restrict present = sorted + 2 * count;
    const uint8_t *restrict matches = new_herd->matches;
    const bool coupled = new_herd->regime->mating->couple != NULL;
#define MATCHES(slot)                                                                              \
    (matches[own[slot]] | (coupled ? (uint32_t) matches[mates[slot]] << HS_MAX_PREFERENCES : 0))
    uint32_t num_classes = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        if (sizes[MATCHES(slot)]++ == 0) {
            present[num_classes++] = MATCHES(slot);
        }
    }
    divide_range(new_herd->regime, state->classes[side], num_classes, sizes, present);
    for (uint32_t slot = 0; slot < count; slot++) {
        uint32_t to = sizes[MATCHES(slot)]++;
        sorted[to] = own[slot];
        if (coupled) {
            sorted[count + to] = mates[slot];
        }
    }
    memcpy(own, sorted, count * sizeof *own);
    if (coupled) {
        memcpy(mates, sorted + count, count * sizeof *mates);
    }
    for (uint32_t c = 0; c < num_classes; c++) {
        sizes[present[c]] = 0;
    }
    state->num_classes[side] = num_classes;
}
