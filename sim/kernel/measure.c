/* The numbers that the bloodlines give each horse, and their sums over a span. */
#include "sim/kernel/line_columns.h"

typedef float reals_t[HS_TILE];

/* A horse's number is a word: its millionths, and above those a bit that says that it has one, and
 * a bit that it is in the band. There is room to add up a lane's 64 of each. */
enum { HAS_NUMBER = 40, IN_BAND = 48 };

/* Copies the span's rows to the tile's columns. A batch has spare rows to fill the last square. */
static void
split_rows(hs_tile_t *tile, const hs_span_t *span)
{
    const size_t stride = tile->model->genome.stride, count = span->count;
    const size_t end = tile->model->genome.end_of_lines;
    hs_column_t *words = tile->words;
    for (size_t i = 0; i < count; i += SIDE) {
        const hs_word_t *rows = span->rows + i * stride;
        for (size_t word = 0; word < end; word += SIDE) {
            vector_t square[SIDE];
#pragma GCC unroll 8
            for (size_t k = 0; k < SIDE; k++) {
                square[k] = load_vector(rows + k * stride + word);
            }
            put_in_columns(square, words + word, i);
        }
    }
}

static inline hs_word_t
number_word(double number)
{
    /* Far above any horse of the game, and low enough for a lane's squares to fit in a word. */
    const hs_word_t most = 500000000;
    /* Few processors have a vector instruction that rounds to a word, but this sum does it. */
    const double rounded = number * HS_MILLIONTHS + 0x1p52;
    hs_word_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return MIN(bits - 0x4330000000000000U, most) | (hs_word_t) 1 << HAS_NUMBER;
}

static void
list_pair_keys(const hs_tile_t *tile, hs_field_t field, size_t count, int32_t *restrict keys)
{
    const hs_word_t *restrict words = columns_of(tile, field);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        keys[i] = hs_pair_key((int32_t) hs_field_read(field, words[i]),
                              (int32_t) hs_field_read(field, words[HS_TILE + i]));
    }
}

static inline __attribute__((always_inline)) void
gather_effect(const hs_tile_t *tile, int effect, bool multiplies, size_t count,
              float *restrict effects)
{
    const hs_line_plan_t *plan = &tile->model->lines;
    const float fixed = (float) plan->fixed[effect];
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        effects[i] = fixed;
    }
    _Alignas(64) int32_t keys[HS_TILE];
    const hs_locus_t *keyed = NULL;
    HS_FOR_EACH (const hs_effect_t, entry, plan->effects[effect]) {
        const hs_effect_t own = *entry;
        if (own.locus != keyed) {
            keyed = own.locus;
            list_pair_keys(tile, hs_locus_field(keyed), count, keys);
        }
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            const float amount = keys[i] == own.pair_key ? own.amount : multiplies;
            effects[i] = multiplies ? effects[i] * amount : effects[i] + amount;
        }
    }
}

static void
sum_copies(const hs_tile_t *tile, const hs_locus_t *locus, size_t count, float *restrict sums)
{
    const hs_line_t line = line_of(tile, locus);
    const hs_word_t mask = hs_locus_mask(locus);
    const hs_word_t *restrict words = columns_of(tile, hs_locus_field(locus));
    const hs_word_t *restrict values = columns_of(tile, line.held);
    memset(sums, 0, count * sizeof *sums);
    for (unsigned code = 0; code < locus->num_codes; code++) {
        /* A copy's part is a straight line in what it holds. */
        const hs_allele_t allele = locus->alleles[code];
        const double first = hs_body_copy(locus->gene, allele, hs_line_value(&line, 0));
        const float start = (float) first;
        const float slope =
            (float) (hs_body_copy(locus->gene, allele, hs_line_value(&line, 1)) - first);
        if (start == 0 && slope == 0) {
            continue;
        }
        const hs_word_t wanted = (hs_word_t) code << locus->shift;
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            /* The two copies' sum, and above it how many they are. */
            const hs_word_t one = 1 << 28;
            const hs_word_t of_sire = hs_field_read(line.held, values[i]) | one;
            const hs_word_t of_dam = hs_field_read(line.held, values[HS_TILE + i]) | one;
            const int32_t both = (int32_t) (((words[i] & mask) == wanted ? of_sire : 0) +
                                            ((words[HS_TILE + i] & mask) == wanted ? of_dam : 0));
            sums[i] += start * (float) (both >> 28) + slope * (float) (both & (int32_t) (one - 1));
        }
    }
}

static bool
stat_varies(const hs_line_plan_t *plan, hs_stat_t stat)
{
    return plan->stats[stat]->width > 0 || plan->effects[HS_ADDED + stat]->len > 0 ||
           plan->effects[HS_MAGIC + stat]->len > 0 ||
           (stat == HS_SIZE && plan->effects[HS_SIZE_FACTOR]->len > 0);
}

/* The band is for the body-stat gene alone, as in the game. */
static void
measure_stat(const hs_tile_t *tile, hs_stat_t stat, hs_range_t band, size_t all,
             hs_word_t *restrict numbers)
{
    const hs_line_plan_t *plan = &tile->model->lines;
    const size_t count = stat_varies(plan, stat) ? all : padded(1);
    /* Each copy is off by up to half a step, and floats a little more. */
    const double step =
        plan->stats[stat]->line >= 0 ? 1 / line_of(tile, plan->stats[stat]).steps : 0;
    const double low = band.low - hs_stat_baseline(stat) - step - 1e-6;
    const double high = band.high - hs_stat_baseline(stat) + step + 1e-6;
    _Alignas(64) reals_t sums, added, magic, size_factors;
    sum_copies(tile, plan->stats[stat], count, sums);
    gather_effect(tile, HS_ADDED + (int) stat, false, count, added);
    gather_effect(tile, HS_MAGIC + (int) stat, true, count, magic);
    gather_effect(tile, HS_SIZE_FACTOR, true, stat == HS_SIZE ? count : 0, size_factors);
    /* Unrolled, so that each loop knows its formula. */
#pragma GCC unroll 5
    for (hs_stat_t known = 0; known < HS_NUM_STATS; known++) {
        const size_t end = known == stat ? count : 0;
#pragma omp simd
        for (size_t i = 0; i < end; i++) {
            const double size_factor = known == HS_SIZE ? size_factors[i] : 1;
            numbers[i] =
                number_word(hs_body_value(known, added[i], size_factor, magic[i], sums[i]));
        }
    }
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double sum = sums[i];
        numbers[i] |= ((sum >= low) & (sum <= high)) ? (hs_word_t) 1 << IN_BAND : 0;
    }
    const hs_word_t same = numbers[0];
#pragma omp simd
    for (size_t i = count; i < all; i++) {
        numbers[i] = same;
    }
}

static void
put_scores(const hs_regime_t *regime, const hs_word_t *restrict numbers, size_t count,
           uint32_t *restrict scores)
{
    const uint32_t flip = regime->best_is_lowest ? 0 : INT32_MAX;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        scores[i] = (uint32_t) numbers[i] ^ flip;
    }
}

void
FORM(rate)(hs_tile_t *tile, const hs_span_t *span, const hs_regime_t *regime, uint32_t *scores)
{
    _Alignas(64) hs_column_t numbers;
    split_rows(tile, span);
    measure_stat(tile, regime->best_stat, (hs_range_t){ 0 }, padded(span->count), numbers);
    put_scores(regime, numbers, span->count, scores);
}

/* NaN where the copy that shows holds none. */
static void
shown_values(const hs_tile_t *tile, const hs_locus_t *shared, const hs_word_t *restrict salts,
             size_t count, float *restrict shown)
{
    const hs_locus_t locus = *shared;
    const hs_line_t line = line_of(tile, shared);
    const hs_word_t *restrict words = columns_of(tile, hs_locus_field(shared));
    const hs_word_t *restrict ids = columns_of(tile, line.id);
    const hs_word_t *restrict values = columns_of(tile, line.held);
    const hs_word_t mask = hs_locus_mask(&locus), none = hs_field_without_value(&locus);
    const float start = (float) hs_line_value(&line, 0), step = (float) (1 / line.steps);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const hs_word_t of_sire = values[i], of_dam = values[HS_TILE + i];
        int side =
            hs_shown_side(&locus, words[i], words[HS_TILE + i], hs_field_read(line.id, ids[i]),
                          hs_field_read(line.id, ids[HS_TILE + i]), salts[i]);
        float value =
            start + step * (float) (int32_t) hs_field_read(line.held, side ? of_dam : of_sire);
        shown[i] = ((side ? words[HS_TILE + i] : words[i]) & mask) == none ? NAN : value;
    }
}

static inline void
add_vector(hs_word_t *words, vector_t vector)
{
    store_vector(words, load_vector(words) + vector);
}

/* Adds the `horses` that have a number. */
static void
add_moments(const hs_plane_t *horses, size_t count, const hs_word_t *numbers,
            hs_plane_t moments[HS_NUM_MOMENTS])
{
    for (size_t first = 0; first < HS_LANES; first += SIDE) {
        vector_t sums = { 0 }, squares = { 0 }, left = load_vector(horses->lanes + first);
        for (size_t i = first; i < count; i += HS_LANES, left >>= 1) {
            const vector_t number = load_vector(numbers + i) & -(left & 1);
            sums += number;
            squares += (number & UINT32_MAX) * (number & UINT32_MAX);
        }
        add_vector(moments[HS_OF_HORSES].lanes + first, sums >> HAS_NUMBER & UINT8_MAX);
        add_vector(moments[HS_OF_VALUES].lanes + first, sums & (((hs_word_t) 1 << HAS_NUMBER) - 1));
        add_vector(moments[HS_OF_SQUARES].lanes + first, squares & UINT32_MAX);
        add_vector(moments[HS_OF_HIGH_SQUARES].lanes + first, squares >> 32);
        add_vector(moments[HS_OF_IN_BAND].lanes + first, sums >> IN_BAND);
    }
}

static void
count_hues(const hs_plane_t *horses, size_t count, const float *restrict hues, hs_plane_t *counts)
{
    /* A horse adds to one of a word's small counters, which are emptied before they overflow. */
    enum { BITS = 64 / HS_NUM_HUES, MOST = (1 << BITS) - 1 };
    _Alignas(64) hs_column_t ones;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        /* Drift may take a hue round the wheel, but not this many times. The nudge keeps a hue
         * that is on a border from being rounded below it. */
        double wrapped = (hues[i] + 1e-4) * (HS_NUM_HUES / 360.0) + 16 * HS_NUM_HUES;
        uint32_t hue = (uint32_t) (int32_t) (wrapped > 0 ? wrapped : 0) % HS_NUM_HUES;
        ones[i] = (hs_word_t) (wrapped >= 0 ? 1 : 0) << (hs_word_t) (BITS * hue);
    }
    for (size_t from = 0; from < count / HS_LANES; from += MOST) {
        hs_plane_t packed = { 0 };
        for (size_t bit = from; bit < MIN(from + MOST, count / HS_LANES); bit++) {
#pragma omp simd
            for (size_t lane = 0; lane < HS_LANES; lane++) {
                packed.lanes[lane] +=
                    ones[bit * HS_LANES + lane] & -(horses->lanes[lane] >> bit & 1);
            }
        }
        for (size_t hue = 0; hue < HS_NUM_HUES; hue++) {
#pragma omp simd
            for (size_t lane = 0; lane < HS_LANES; lane++) {
                counts[hue].lanes[lane] += packed.lanes[lane] >> BITS * hue & MOST;
            }
        }
    }
}

/* `numbers` is scratch. */
static void
measure_coat(hs_tile_t *tile, const hs_span_t *span, const hs_plane_t *salts, size_t count,
             hs_word_t *restrict numbers, hs_measures_t *measures)
{
    const hs_line_plan_t *plan = &tile->model->lines;
    _Alignas(64) reals_t shown, scores;
    for (size_t i = 0; i < count; i += HS_LANES) {
        memcpy(&numbers[i], salts, sizeof *salts);
    }
    if (plan->hue != NULL) {
        shown_values(tile, plan->hue, numbers, count, shown);
        count_hues(&span->horses, count, shown, measures->hues);
    }
    if (plan->bay == NULL) {
        return;
    }
    shown_values(tile, plan->bay, numbers, count, shown);
    gather_effect(tile, HS_BAY_SCORE, false, count, scores);
    const hs_range_t range = plan->bay_scores;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double spread = hs_spread(range, scores[i] + shown[i]);
        numbers[i] = spread >= 0 ? number_word(spread) : 0;
    }
    /* The columns are in place, and sex makes no bay. */
    FORM(evaluate_tries)(tile, plan->is_bay);
    hs_plane_t bays = span->horses;
    for (size_t lane = 0; lane < HS_LANES; lane++) {
        bays.lanes[lane] &= read_wire(tile->planes, hs_circuit_output(plan->is_bay, 0), lane);
    }
    add_moments(&bays, count, numbers, measures->moments[HS_NUMBER_BAY_SPREAD]);
}

static void
measure_inbreeding(const hs_tile_t *tile, size_t count, hs_word_t *restrict numbers)
{
    const hs_word_t *ids[HS_NUM_MARKERS];
    hs_word_t masks[HS_NUM_MARKERS];
    for (size_t marker = 0; marker < HS_NUM_MARKERS; marker++) {
        ids[marker] = columns_of(tile, marker_id(tile, marker));
        masks[marker] = hs_field_mask(marker_id(tile, marker));
    }
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        hs_word_t number = number_word(0);
#pragma GCC unroll 4
        for (size_t marker = 0; marker < HS_NUM_MARKERS; marker++) {
            const hs_word_t differ = (ids[marker][i] ^ ids[marker][HS_TILE + i]) & masks[marker];
            number += differ == 0 ? (hs_word_t) HS_MILLIONTHS / HS_NUM_MARKERS : 0;
        }
        numbers[i] = number;
    }
}

void
FORM(measure)(hs_tile_t *tile, const hs_span_t *span, const hs_plane_t *salts,
              const hs_range_t *bands, hs_measures_t *measures, const hs_regime_t *regime,
              uint32_t *scores)
{
    const size_t count = padded(span->count);
    _Alignas(64) hs_column_t numbers;
    split_rows(tile, span);
    for (hs_stat_t stat = 0; stat < HS_NUM_STATS; stat++) {
        measure_stat(tile, stat, bands[stat], count, numbers);
        add_moments(&span->horses, count, numbers, measures->moments[stat]);
        if (regime != NULL && regime->best_stat == stat) {
            put_scores(regime, numbers, span->count, scores);
        }
    }
    measure_inbreeding(tile, count, numbers);
    add_moments(&span->horses, count, numbers, measures->moments[HS_NUMBER_INBREEDING]);
    measure_coat(tile, span, salts, count, numbers, measures);
}
