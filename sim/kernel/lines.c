/* Per-copy values: their perturbation, and the numbers that they give each horse. */
#include "sim/kernel/form.h"

/* -ln of a uniform number from the low 31 bits, signed by the top one. The logarithm is a short
 * series, right to a part in a million, because libm's does not vectorise to the same bits
 * everywhere. */
static inline float
signed_exponential(uint32_t random)
{
    float uniform = (float) (int32_t) ((random & INT32_MAX) | 1);
    int32_t bits;
    memcpy(&bits, &uniform, sizeof bits);
    /* Leaves a mantissa from 1 / sqrt(2) to sqrt(2). */
    int32_t exponent = (bits - 0x3f3504f3) >> 23;
    bits -= exponent << 23;
    float mantissa;
    memcpy(&mantissa, &bits, sizeof mantissa);
    float s = (mantissa - 1) / (mantissa + 1);
    float draw = (float) (31 - exponent) * (float) G_LN2 -
                 s * (2 + s * s * (2.F / 3 + s * s * (2.F / 5 + s * s * (2.F / 7))));
    return random >> 31 ? -draw : draw;
}

/* The values of copies that hold none are perturbed too, and are never read. */
void
FORM(perturb)(hs_tile_t *tile)
{
    const hs_genome_t *genome = &tile->model->genome;
    const size_t count = padded(tile->count);
    _Alignas(64) hs_column_t random[4];
    for (unsigned line = 0; line < genome->num_lines - genome->num_markers; line++) {
        if (line % 4 == 0) {
            FORM(draw)(tile, PERTURB_CALLS + line / 4, random);
        }
        const hs_value_spec_t value =
            genome->lines[line].locus->gene->values[genome->lines[line].value];
        for (unsigned side = 0; side < 2; side++) {
            hs_word_t *restrict words = tile->words[hs_line_word(genome, line) + side];
#pragma omp simd
            for (size_t i = 0; i < count; i++) {
                float draw = signed_exponential((uint32_t) (random[line % 4][i] >> 32 * side));
                words[i] =
                    hs_descent_word((uint32_t) words[i],
                                    hs_value_perturb(&value, hs_descent_value(words[i]), draw));
            }
        }
    }
}

static void
gather_effects(const hs_tile_t *tile, size_t count, hs_horse_values_t *measures)
{
    const hs_line_plan_t *plan = &tile->model->lines;
    for (int effect = 0; effect < HS_NUM_EFFECTS; effect++) {
        for (size_t i = 0; i < count; i++) {
            measures->effects[effect][i] = plan->fixed[effect];
        }
    }
    HS_FOR_EACH (const hs_effect_t, entry, plan->effects) {
        const hs_word_t *restrict words = tile->words[2 * entry->horses.word];
        double *restrict effects = measures->effects[entry->effect];
        const double factor = entry->effect >= HS_SIZE_FACTOR ? entry->amount : 1;
        const double added = entry->effect >= HS_SIZE_FACTOR ? 0 : entry->amount;
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            bool fits = hs_pattern_fits(entry->horses, words[i], words[HS_TILE + i]);
            effects[i] = effects[i] * (fits ? factor : 1) + (fits ? added : 0);
        }
    }
}

static void
sum_copies(const hs_tile_t *tile, const hs_locus_t *locus, size_t count, double *restrict sums)
{
    memset(sums, 0, count * sizeof *sums);
    for (unsigned copy = 0; copy < 2 * locus->num_codes; copy++) {
        /* A copy's part is a line in its value. */
        const hs_allele_t allele = locus->alleles[copy / 2];
        const double fixed = hs_body_copy(locus->gene, allele, 0);
        const double sign = hs_body_copy(locus->gene, allele, 1) - fixed;
        if (fixed == 0 && sign == 0) {
            continue;
        }
        const hs_word_t mask = hs_locus_mask(locus);
        const hs_word_t wanted = (hs_word_t) (copy / 2) << locus->shift;
        const hs_word_t *restrict words = tile->words[2 * locus->word + copy % 2];
        const hs_word_t *restrict lines =
            tile->words[hs_line_word(&tile->model->genome, MAX(locus->line, 0)) + copy % 2];
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            double part = fixed + sign * hs_descent_value(lines[i]);
            sums[i] += (words[i] & mask) == wanted ? part : 0;
        }
    }
}

static inline __attribute__((always_inline)) void
measure_stat(const hs_tile_t *tile, hs_stat_t stat, size_t count,
             hs_horse_values_t *restrict measures)
{
    sum_copies(tile, tile->model->lines.stats[stat], count, measures->sums[stat]);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        measures->numbers[stat][i] = hs_body_value(
            stat, measures->effects[HS_ADDED + stat][i], measures->effects[HS_SIZE_FACTOR][i],
            measures->effects[HS_MAGIC + stat][i], measures->sums[stat][i]);
    }
}

/* NaN where the copy that shows holds none. */
static void
shown_values(const hs_tile_t *tile, const hs_locus_t *shared, const hs_word_t *restrict salts,
             size_t count, double *restrict values)
{
    if (shared == NULL) {
        for (size_t i = 0; i < count; i++) {
            values[i] = NAN;
        }
        return;
    }
    const hs_locus_t locus = *shared;
    const hs_word_t *restrict words = tile->words[2 * locus.word];
    const hs_word_t *restrict lines = tile->words[hs_line_word(&tile->model->genome, locus.line)];
    const bool always_held = locus.alleles[locus.num_codes - 1] != locus.gene->default_allele;
    const hs_pattern_t none = hs_locus_pattern(&locus, locus.num_codes - 1, locus.num_codes - 1);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        hs_word_t first = lines[i];
        hs_word_t second = lines[HS_TILE + i];
        int side = hs_shown_side(&locus, words[i], words[HS_TILE + i], first, second, salts[i]);
        double value = hs_descent_value(side ? second : first);
        values[i] =
            (always_held | !hs_pattern_fits(none, words[i], words[HS_TILE + i])) ? value : NAN;
    }
}

static void
measure_coat(hs_tile_t *tile, const hs_plane_t *salts, size_t count,
             hs_horse_values_t *restrict measures)
{
    const hs_line_plan_t *plan = &tile->model->lines;
    _Alignas(64) hs_column_t each_salt;
    _Alignas(64) uint8_t is_bay[HS_TILE];
    for (size_t i = 0; i < HS_TILE; i += HS_LANES) {
        memcpy(&each_salt[i], salts, sizeof *salts);
    }
    shown_values(tile, plan->hue, each_salt, count, measures->hues);
    double *restrict spreads = measures->numbers[HS_NUMBER_BAY_SPREAD];
    shown_values(tile, plan->bay, each_salt, count, spreads);
    const hs_range_t scores = plan->bay_scores;
    FORM(match)(tile, plan->is_bay, count, is_bay);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        double spread = hs_spread(scores, measures->effects[HS_BAY_SCORE][i] + spreads[i]);
        spreads[i] = is_bay[i] ? spread : NAN;
    }
}

void
FORM(measure)(hs_tile_t *tile, const hs_span_t *span, const hs_plane_t *salts,
              hs_horse_values_t *measures)
{
    const hs_genome_t *genome = &tile->model->genome;
    const hs_circuit_t *is_bay = tile->model->lines.is_bay;
    const size_t count = padded(span->count);
    FORM(evaluate)(tile, is_bay, span);
    for (size_t word = 0; word < genome->num_words + genome->num_lines; word++) {
        if (word >= genome->num_words || !is_bay->reads_word[word]) {
            FORM(split)(tile, span, 2 * word);
        }
    }
    gather_effects(tile, count, measures);
    /* One by one, so that each loop knows its formula. */
    measure_stat(tile, HS_SPEED, count, measures);
    measure_stat(tile, HS_JUMP, count, measures);
    measure_stat(tile, HS_HEALTH, count, measures);
    measure_stat(tile, HS_SIZE, count, measures);
    measure_stat(tile, HS_PULL, count, measures);
    measure_coat(tile, salts, count, measures);

    double *restrict inbreeding = measures->numbers[HS_NUMBER_INBREEDING];
    memset(inbreeding, 0, count * sizeof *inbreeding);
    for (size_t line = genome->num_lines - HS_NUM_MARKERS; line < genome->num_lines; line++) {
        const hs_word_t *restrict ids = tile->words[hs_line_word(genome, line)];
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            inbreeding[i] += ids[i] == ids[HS_TILE + i] ? 1.0 / HS_NUM_MARKERS : 0;
        }
    }
}

static inline double
whole_millionths(double value)
{
    return value * HS_MILLIONTHS + 0x1p52 - 0x1p52;
}

void
FORM(take_moments)(const hs_horse_values_t *measures, const hs_span_t *span,
                   const hs_range_t *bands, hs_moments_t moments)
{
    /* Far above any horse of the game, and low enough for a herd's squares to fit in 64 bits. */
    const double most = 300;
    /* Values are stored as floats. */
    const double slack = 1e-6;
    const size_t depth = (span->count + HS_LANES - 1) / HS_LANES;
    for (size_t number = 0; number < HS_HORSE_NUMBERS; number++) {
        /* The band is for the body-stat gene alone, as in the game. */
        const size_t stat = MIN(number, HS_NUM_STATS - 1);
        const double baseline = hs_stat_baseline((hs_stat_t) stat);
        const double low = bands[stat].low - baseline - slack;
        const double high = bands[stat].high - baseline + slack;
        double sums[HS_NUM_MOMENTS][HS_LANES] = { { 0 } };
        for (size_t bit = 0; bit < depth; bit++) {
#pragma omp simd
            for (size_t lane = 0; lane < HS_LANES; lane++) {
                double value = measures->numbers[number][bit * HS_LANES + lane];
                double own = measures->sums[stat][bit * HS_LANES + lane];
                double has = (span->horses.lanes[lane] >> bit & 1) != 0 ? 1 : 0;
                has = value >= 0 ? has : 0;
                value = has != 0 ? MIN(value, most) : 0;
                sums[HS_OF_HORSES][lane] += has;
                sums[HS_OF_VALUES][lane] += whole_millionths(value);
                sums[HS_OF_SQUARES][lane] += whole_millionths(value * value);
                sums[HS_OF_IN_BAND][lane] += ((own >= low) & (own <= high)) ? has : 0;
            }
        }
        memcpy(moments[number], sums, sizeof sums);
    }
}
