/* The numbers that the bloodlines give each horse, and their sums over a span. */
#include "sim/kernel/squares.h"

typedef double numbers_t[HS_TILE];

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

/* Few processors have a vector instruction for this. The word must be below 2^52. */
static inline double
as_real(hs_word_t word)
{
    double real;
    memcpy(&real, &(hs_word_t){ word | 0x4330000000000000U }, sizeof real);
    return real - 0x1p52;
}

static void
list_pair_keys(const hs_tile_t *tile, const hs_locus_t *locus, size_t count, double *restrict keys)
{
    const hs_word_t *restrict words = tile->words[2 * locus->word];
    const hs_word_t mask = hs_locus_mask(locus), shift = locus->shift;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        keys[i] = hs_pair_key(as_real((words[i] & mask) >> shift),
                              as_real((words[HS_TILE + i] & mask) >> shift));
    }
}

static inline __attribute__((always_inline)) void
gather_effect(const hs_tile_t *tile, int effect, bool multiplies, size_t count,
              double *restrict effects)
{
    const hs_line_plan_t *plan = &tile->model->lines;
    const double fixed = plan->fixed[effect];
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        effects[i] = fixed;
    }
    _Alignas(64) numbers_t keys;
    const hs_locus_t *keyed = NULL;
    HS_FOR_EACH (const hs_effect_t, entry, plan->effects[effect]) {
        const hs_effect_t own = *entry;
        if (own.locus != keyed) {
            keyed = own.locus;
            list_pair_keys(tile, keyed, count, keys);
        }
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            const double amount = keys[i] == own.pair_key ? own.amount : multiplies;
            effects[i] = multiplies ? effects[i] * amount : effects[i] + amount;
        }
    }
}

static void
sum_copies(const hs_tile_t *tile, const hs_locus_t *locus, size_t count, double *restrict sums)
{
    const hs_word_t mask = hs_locus_mask(locus);
    const hs_word_t *restrict words = tile->words[2 * locus->word];
    const hs_word_t *restrict values =
        tile->words[tile->model->genome.lines[MAX(locus->line, 0)].value_word];
    memset(sums, 0, count * sizeof *sums);
    for (unsigned code = 0; code < locus->num_codes; code++) {
        /* A copy's part is a line in its value. */
        const double fixed = hs_body_copy(locus->gene, locus->alleles[code], 0);
        const double sign = hs_body_copy(locus->gene, locus->alleles[code], 1) - fixed;
        if (fixed == 0 && sign == 0) {
            continue;
        }
        const hs_word_t wanted = (hs_word_t) code << locus->shift;
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            double of_sire = fixed + sign * hs_line_value(values[i], HS_FROM_SIRE);
            double of_dam = fixed + sign * hs_line_value(values[i], HS_FROM_DAM);
            sums[i] += ((words[i] & mask) == wanted ? of_sire : 0) +
                       ((words[HS_TILE + i] & mask) == wanted ? of_dam : 0);
        }
    }
}

/* `sums` are those of each horse's two body-stat copies. */
static void
measure_stat(const hs_tile_t *tile, hs_stat_t stat, size_t count, double *restrict sums,
             double *restrict numbers)
{
    _Alignas(64) numbers_t magic, size_factors;
    sum_copies(tile, tile->model->lines.stats[stat], count, sums);
    gather_effect(tile, HS_ADDED + (int) stat, false, count, numbers);
    gather_effect(tile, HS_MAGIC + (int) stat, true, count, magic);
    gather_effect(tile, HS_SIZE_FACTOR, true, stat == HS_SIZE ? count : 0, size_factors);
    /* Unrolled, so that each loop knows its formula. */
#pragma GCC unroll 5
    for (hs_stat_t known = 0; known < HS_NUM_STATS; known++) {
        const size_t end = known == stat ? count : 0;
#pragma omp simd
        for (size_t i = 0; i < end; i++) {
            numbers[i] = hs_body_value(known, numbers[i], known == HS_SIZE ? size_factors[i] : 1,
                                       magic[i], sums[i]);
        }
    }
}

void
FORM(rate)(hs_tile_t *tile, const hs_span_t *span, hs_stat_t stat, double sign, double *scores)
{
    _Alignas(64) numbers_t sums, numbers;
    const hs_genome_t *genome = &tile->model->genome;
    const size_t values = genome->lines[MAX(tile->model->lines.stats[stat]->line, 0)].value_word;
    for (size_t i = 0; has_wide_rows(tile->model) && i < span->count; i++) {
        __builtin_prefetch(span->rows + i * genome->stride, 0, 2);
        __builtin_prefetch(span->rows + i * genome->stride + values, 0, 2);
    }
    for (size_t word = 0; word < genome->num_words; word++) {
        FORM(split)(tile, span, 2 * word);
    }
    FORM(split)(tile, span, values / 2 * 2);
    measure_stat(tile, stat, padded(span->count), sums, numbers);
    for (size_t i = 0; i < span->count; i++) {
        scores[i] = sign * numbers[i];
    }
}

/* NaN where the copy that shows holds none. */
static void
shown_values(const hs_tile_t *tile, const hs_locus_t *shared, const hs_word_t *restrict salts,
             size_t count, double *restrict shown)
{
    const hs_locus_t locus = *shared;
    const hs_line_t *line = &tile->model->genome.lines[locus.line];
    const hs_word_t *restrict words = tile->words[2 * locus.word];
    const hs_word_t *restrict ids = tile->words[line->id_word];
    const hs_word_t *restrict values = tile->words[line->value_word];
    const hs_word_t mask = hs_locus_mask(&locus), none = hs_field_without_value(&locus);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        int side =
            hs_shown_side(&locus, words[i], words[HS_TILE + i], ids[i], ids[i] >> 32, salts[i]);
        double value = side ? hs_line_value(values[i], 1) : hs_line_value(values[i], 0);
        shown[i] = ((side ? words[HS_TILE + i] : words[i]) & mask) == none ? NAN : value;
    }
}

/* Of the `horses` that have a number. They are in the band if their entries of `own` are. */
static void
take_moments(const hs_plane_t *horses, size_t count, const double *restrict numbers,
             const double *restrict own, hs_range_t band, double moments[HS_NUM_MOMENTS][HS_LANES])
{
    /* Far above any horse of the game, and low enough for a herd's squares to fit in 64 bits. */
    const double most = 300;
    for (size_t first = 0; first < HS_LANES; first += SIDE) {
        typedef double reals_t __attribute__((vector_size(sizeof(vector_t))));
        reals_t sums[HS_NUM_MOMENTS] = { { 0 } };
        const vector_t one = (vector_t) ((reals_t){ 0 } + 1),
                       top = (vector_t) ((reals_t){ 0 } + most);
        vector_t left = load_vector(horses->lanes + first);
        for (size_t i = first; i < count; i += HS_LANES, left >>= 1) {
            reals_t value, part;
            memcpy(&value, numbers + i, sizeof value);
            memcpy(&part, own + i, sizeof part);
            const vector_t has = -(left & 1) & (vector_t) (value >= 0),
                           over = (vector_t) (value > most);
            value = (reals_t) ((((vector_t) value & ~over) | (top & over)) & has);
            sums[HS_OF_HORSES] += (reals_t) (one & has);
            sums[HS_OF_VALUES] += value * HS_MILLIONTHS + 0x1p52 - 0x1p52;
            sums[HS_OF_SQUARES] += value * value * HS_MILLIONTHS + 0x1p52 - 0x1p52;
            sums[HS_OF_IN_BAND] += (reals_t) (one & has & (vector_t) (part >= band.low) &
                                              (vector_t) (part <= band.high));
        }
        for (size_t moment = 0; moment < HS_NUM_MOMENTS; moment++) {
            memcpy(moments[moment] + first, &sums[moment], sizeof *sums);
        }
    }
}

static void
count_hues(const hs_plane_t *horses, size_t count, const double *restrict hues, hs_plane_t *counts)
{
    /* A horse adds to one of a word's small counters, which are emptied before they overflow. */
    enum { BITS = 64 / HS_NUM_HUES, MOST = (1 << BITS) - 1 };
    _Alignas(64) hs_column_t ones;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        /* Mutation may take a hue round the wheel, but not this many times. */
        double wrapped = hues[i] * (HS_NUM_HUES / 360.0) + 16 * HS_NUM_HUES;
        uint32_t hue = (uint32_t) (int32_t) (wrapped > 0 ? wrapped : 0) % HS_NUM_HUES;
        ones[i] = (hs_word_t) (wrapped >= 0 ? 1 : 0) << (hs_word_t) (BITS * hue);
    }
    memset(counts, 0, HS_NUM_HUES * sizeof *counts);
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

static void
measure_coat(hs_tile_t *tile, const hs_span_t *span, const hs_plane_t *salts, size_t count,
             hs_measures_t *measures)
{
    const hs_line_plan_t *plan = &tile->model->lines;
    _Alignas(64) hs_column_t each_salt;
    _Alignas(64) numbers_t shown, spreads;
    for (size_t i = 0; i < HS_TILE; i += HS_LANES) {
        memcpy(&each_salt[i], salts, sizeof *salts);
    }
    if (plan->hue != NULL) {
        shown_values(tile, plan->hue, each_salt, count, shown);
        count_hues(&span->horses, count, shown, measures->hues);
    }
    if (plan->bay == NULL) {
        memset(measures->moments[HS_NUMBER_BAY_SPREAD], 0, sizeof *measures->moments);
        return;
    }
    shown_values(tile, plan->bay, each_salt, count, shown);
    gather_effect(tile, HS_BAY_SCORE, false, count, spreads);
    const hs_range_t scores = plan->bay_scores;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        spreads[i] = hs_spread(scores, spreads[i] + shown[i]);
    }
    /* The columns are in place, and sex makes no bay. */
    FORM(evaluate_tries)(tile, plan->is_bay);
    hs_plane_t bays = span->horses;
    for (size_t lane = 0; lane < HS_LANES; lane++) {
        bays.lanes[lane] &= read_wire(tile->planes, hs_circuit_output(plan->is_bay, 0), lane);
    }
    take_moments(&bays, count, spreads, spreads, (hs_range_t){ false, 1, 0 },
                 measures->moments[HS_NUMBER_BAY_SPREAD]);
}

/* The markers' columns follow each other. */
static const hs_word_t *
marker_ids(const hs_tile_t *tile)
{
    const hs_genome_t *genome = &tile->model->genome;
    return tile->words[genome->lines[genome->num_lines - HS_NUM_MARKERS].id_word];
}

void
FORM(measure)(hs_tile_t *tile, const hs_span_t *span, const hs_plane_t *salts,
              const hs_range_t *bands, hs_measures_t *measures)
{
    /* Values are stored as floats. */
    const double slack = 1e-6;
    const size_t count = padded(span->count);
    _Alignas(64) numbers_t sums, numbers;
    split_rows(tile, span);
    for (hs_stat_t stat = 0; stat < HS_NUM_STATS; stat++) {
        /* The band is for the body-stat gene alone, as in the game. */
        const double baseline = hs_stat_baseline(stat);
        const hs_range_t band = { true, bands[stat].low - baseline - slack,
                                  bands[stat].high - baseline + slack };
        measure_stat(tile, stat, count, sums, numbers);
        take_moments(&span->horses, count, numbers, sums, band, measures->moments[stat]);
    }
    const hs_word_t *restrict ids = marker_ids(tile);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        double inbreeding = 0;
#pragma GCC unroll 4
        for (size_t marker = 0; marker < HS_NUM_MARKERS; marker++) {
            const hs_word_t both = ids[marker * HS_TILE + i];
            inbreeding += (both & UINT32_MAX) == both >> 32 ? 1.0 / HS_NUM_MARKERS : 0;
        }
        numbers[i] = inbreeding;
    }
    take_moments(&span->horses, count, numbers, numbers, (hs_range_t){ false, 1, 0 },
                 measures->moments[HS_NUMBER_INBREEDING]);
    measure_coat(tile, span, salts, count, measures);
}

/* Where there are few words, a vector loop for each beats setting the bits one by one. */
static void
mark_by_word(const hs_word_t *restrict ids, const hs_span_t *span, size_t words, hs_word_t *seen)
{
    for (size_t first = 0; first < HS_LANES; first += SIDE) {
        for (size_t word = 0; word < words; word++) {
            vector_t bits = { 0 }, left = load_vector(span->horses.lanes + first);
            for (size_t i = first; i < span->count; i += HS_LANES, left >>= 1) {
                const vector_t both = load_vector(ids + i), low = both & UINT32_MAX,
                               high = both >> 32;
                bits |= (left & 1 & (vector_t) (low >> 6 == word)) << (low & 63) |
                        (left & 1 & (vector_t) (high >> 6 == word)) << (high & 63);
            }
            hs_word_t *own = seen + word * HS_LANES + first;
            store_vector(own, load_vector(own) | bits);
        }
    }
}

static void
mark_by_copy(const hs_word_t *restrict ids, const hs_span_t *span, size_t words, unsigned shift,
             hs_word_t *restrict seen)
{
    _Alignas(64) hs_column_t at[2], bits[2];
    const size_t depth = padded(span->count) / HS_LANES;
    for (size_t bit = 0; bit < depth; bit++) {
#pragma omp simd
        for (size_t lane = 0; lane < HS_LANES; lane++) {
#pragma GCC unroll 2
            for (int side = 0; side < 2; side++) {
                const size_t i = bit * HS_LANES + lane;
                const hs_word_t id = ids[i] >> 32 * side & UINT32_MAX;
                at[side][i] =
                    MIN(id >> 6, words) << (hs_word_t) shift | (lane & ((1U << shift) - 1));
                bits[side][i] = (span->horses.lanes[lane] >> bit & 1) << (id & 63);
            }
        }
    }
    for (size_t bit = 0; bit < depth; bit++) {
#pragma GCC unroll 8
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            const size_t i = bit * HS_LANES + lane;
            seen[at[0][i]] |= bits[0][i];
            seen[at[1][i]] |= bits[1][i];
        }
    }
}

void
FORM(mark_founders)(const hs_tile_t *tile, const hs_span_t *span, size_t words, hs_word_t *seen)
{
    const unsigned shift = tile->model->lane_shift;
    for (size_t marker = 0; marker < HS_NUM_MARKERS; marker++, seen += (words + 1) << shift) {
        const hs_word_t *ids = marker_ids(tile) + marker * HS_TILE;
        if (shift > 0 && words <= SIDE / 2) {
            mark_by_word(ids, span, words, seen);
        } else {
            mark_by_copy(ids, span, words, shift, seen);
        }
    }
}
