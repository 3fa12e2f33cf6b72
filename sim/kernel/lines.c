/* The lines: how they are passed on, and how their values are perturbed. */
#include "sim/kernel/squares.h"

/* How many tries ahead rows are fetched. */
enum { AHEAD = 32 };

/* Where the listed rows start. The last is repeated, so that whole squares can be read and fetched.
 */
typedef size_t offsets_t[HS_TILE + AHEAD + SIDE];

static inline void
list_offsets(const hs_tile_t *tile, const uint32_t *restrict listed, size_t *restrict offsets)
{
    const size_t count = tile->count;
    const uint32_t stride = (uint32_t) tile->model->genome.stride;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        offsets[i] = (size_t) listed[i] * stride;
    }
    for (size_t k = 0; k < AHEAD + SIDE; k++) {
        offsets[count + k] = offsets[count - 1];
    }
}

/* Asks for a later square, so that the wait for memory passes during other work. */
static inline __attribute__((always_inline)) void
fetch_square(const hs_word_t *rows, const size_t *offsets)
{
#pragma GCC unroll 8
    for (size_t k = 0; k < SIDE; k++) {
        __builtin_prefetch(rows + offsets[AHEAD + k], 0, 2);
    }
}

/* Each of SIDE tries' copies from one parent, in that side's halves. `random` has their bits. */
static inline __attribute__((always_inline)) void
pass_on_square(const hs_word_t *parents, const size_t *offsets, const hs_word_t *random,
               const hs_word_t *linkage, size_t num_words, size_t stride, int side,
               vector_t square[SIDE])
{
    vector_t bits[SIDE] = { { 0 } };
    for (size_t word = 0; word < num_words; word++) {
        const vector_t linked = load_vector(linkage + word * stride);
#pragma GCC unroll 8
        for (size_t k = 0; k < SIDE; k++) {
            bits[k] |= linked & random[2 * word * HS_TILE + k];
        }
    }
#pragma GCC unroll 8
    for (size_t k = 0; k < SIDE; k++) {
        /* A set bit passes on the low half. */
        const vector_t both = load_vector(parents + offsets[k]), high = (vector_t) (bits[k] == 0);
        square[k] =
            side == HS_FROM_SIRE
                ? ((both & ~high) | (both >> 32 & high)) & UINT32_MAX
                : square[k] | (((both << 32 & ~high) | (both & high)) & ~(hs_word_t) UINT32_MAX);
    }
}

void
FORM(inherit_lines)(hs_tile_t *tile, const hs_word_t *parents)
{
    const hs_genome_t genome = tile->model->genome;
    const size_t count = tile->count, first = 2 * genome.num_words / SIDE * SIDE;
    const bool far = tile->model->lane_shift == 0;
    hs_column_t *random = tile->random + HS_RANDOM_MEIOSIS, *words = tile->words;
    offsets_t offsets[2];
    for (int side = 0; side < 2; side++) {
        list_offsets(tile, tile->parent[side], offsets[side]);
    }
    for (size_t i = 0; i < count; i += SIDE) {
        for (size_t word = first; word < genome.end_of_lines; word += SIDE) {
            vector_t square[SIDE];
#pragma GCC unroll 2
            for (int side = 0; side < 2; side++) {
                if (far && (word % HS_BLOCK == 0 || word == first)) {
                    fetch_square(parents + word, offsets[side] + i);
                }
                pass_on_square(parents + word, offsets[side] + i, random[side] + i,
                               genome.linkage + word, genome.num_words, genome.stride, side,
                               square);
            }
            put_in_columns(square, words + word, i);
        }
    }
}

void
FORM(store_blocks)(const hs_tile_t *tile, hs_word_t *rows, const uint32_t *listed)
{
    const size_t stride = tile->model->genome.stride, count = tile->count;
    const bool far = tile->model->lane_shift == 0;
    hs_column_t *words = tile->words;
    offsets_t offsets;
    list_offsets(tile, listed, offsets);
    for (size_t i = 0; i < count; i += SIDE) {
        for (size_t word = 0; word < stride; word += SIDE) {
            if (far && word % HS_BLOCK == 0) {
                fetch_square(rows + word, offsets + i);
            }
            vector_t square[SIDE];
#pragma GCC unroll 8
            for (size_t k = 0; k < SIDE; k++) {
                square[k] = load_vector(&words[word + k][i]);
            }
            turn_square(square);
            /* Backwards, so that the last try overwrites the padding. */
#pragma GCC unroll 8
            for (size_t k = 1; k <= SIDE; k++) {
                store_vector(rows + offsets[i + SIDE - k] + word, square[SIDE - k]);
            }
        }
    }
}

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

/* One side's new value, in the high half. */
static inline __attribute__((always_inline)) hs_word_t
perturbed(const hs_value_spec_t *spec, hs_word_t values, hs_word_t random, int side)
{
    return hs_descent_word(0, hs_value_perturb(spec, hs_line_value(values, side),
                                               signed_exponential(hs_line_half(random, side))));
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
        hs_word_t *restrict words = tile->words[genome->lines[line].value_word];
        const hs_word_t *restrict luck = random[line % 4];
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            words[i] = perturbed(&value, words[i], luck[i], 0) >> 32 |
                       perturbed(&value, words[i], luck[i], 1);
        }
    }
}
