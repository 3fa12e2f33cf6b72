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

/* Gives SIDE tries, from `i` on, the lines of one word. `copies` are their parents' of it, by side.
 * `link` is the word's first, and the next word's is returned. */
static inline __attribute__((always_inline)) const hs_link_t *
pass_on_word(hs_column_t *words, hs_column_t *random, size_t i, const hs_link_t *link,
             bool has_alleles, const vector_t *const copies[2])
{
    const size_t word = link->word;
    vector_t from_sire[2] = { { 0 } };
    hs_word_t fields = 0;
    for (; link->word == word; link++) {
        fields |= link->mask;
#pragma GCC unroll 2
        for (size_t side = 0; side < 2; side++) {
            const vector_t bits = load_vector(&random[2 * link->locus_word + side][i]);
            from_sire[side] |= (vector_t) ((bits & link->locus_bit) != 0) & link->mask;
        }
    }
#pragma GCC unroll 2
    for (size_t side = 0; side < 2; side++) {
        hs_word_t *own = &words[2 * word + side][i];
        vector_t gamete =
            (copies[side][0] & from_sire[side]) | (copies[side][1] & ~from_sire[side]);
        store_vector(own, has_alleles ? (gamete & fields) | (load_vector(own) & ~fields) : gamete);
    }
    return link;
}

void
FORM(inherit_lines)(hs_tile_t *tile, const hs_word_t *parents)
{
    const hs_genome_t genome = tile->model->genome;
    const size_t count = tile->count;
    hs_column_t *random = tile->random + HS_RANDOM_MEIOSIS, *words = tile->words;
    offsets_t offsets[2];
    for (int side = 0; side < 2; side++) {
        list_offsets(tile, tile->parent[side], offsets[side]);
    }
    for (size_t i = 0; i < count; i += SIDE) {
        const hs_link_t *link = genome.links;
        while (link->word != SIZE_MAX) {
            const size_t first = 2 * link->word / SIDE * SIDE;
            vector_t copies[2][SIDE];
#pragma GCC unroll 2
            for (int side = 0; side < 2; side++) {
#pragma GCC unroll 8
                for (size_t k = 0; k < SIDE; k++) {
                    copies[side][k] = load_vector(parents + first + offsets[side][i + k]);
                }
                turn_square(copies[side]);
            }
#pragma GCC unroll 4
            for (size_t k = 0; k < SIDE; k += 2) {
                if (link->word == (first + k) / 2) {
                    link = pass_on_word(words, random, i, link, link->word < genome.num_words,
                                        (const vector_t *[]){ copies[0] + k, copies[1] + k });
                }
            }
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

/* The values of copies that hold none are perturbed too, and are never read. */
void
FORM(perturb)(hs_tile_t *tile)
{
    const hs_genome_t *genome = &tile->model->genome;
    const size_t count = padded(tile->count);
    _Alignas(64) hs_column_t random[4];
    for (unsigned k = 0; k < genome->num_lines - genome->num_markers; k++) {
        if (k % 4 == 0) {
            FORM(draw)(tile, PERTURB_CALLS + k / 4, random);
        }
        const hs_line_t *line = &genome->lines[k];
        const hs_value_spec_t *spec = &line->locus->gene->values[line->value];
        const hs_field_t field = line->held;
        const float mean_step = (float) (hs_value_mean_step(spec) * line->steps);
        const int32_t least = (int32_t) hs_line_held(line, spec->floor);
        const int32_t most = (int32_t) hs_line_held(line, spec->ceiling);
        for (hs_word_t side = 0; side < 2; side++) {
            hs_word_t *restrict words = tile->words[2 * field.word + side];
            const hs_word_t *restrict luck = random[k % 4];
#pragma omp simd
            for (size_t i = 0; i < count; i++) {
                const float step =
                    mean_step * signed_exponential((uint32_t) (luck[i] >> 32 * side));
                const int32_t moved = (int32_t) hs_field_read(field, words[i]) +
                                      (int32_t) (step + copysignf(0.5F, step));
                words[i] = hs_field_with(field, words[i], (uint32_t) MAX(MIN(moved, most), least));
            }
        }
    }
}
