/* The lines: how they are passed on, and how their values are perturbed. */
#include "sim/kernel/squares.h"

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
FORM(inherit_lines)(hs_tile_t *tile, size_t from, size_t count, const hs_word_t *parents)
{
    const hs_genome_t genome = tile->model->genome;
    const size_t fetched = tile->model->lane_shift == 0 ? padded(tile->count) : 0;
    hs_column_t *random = tile->random + HS_RANDOM_MEIOSIS, *words = tile->words;
    for (size_t i = from; i < from + count; i += SIDE) {
        for (size_t word = 0; i + ROW_BLOCK < fetched && word < genome.stride; word += HS_BLOCK) {
#pragma GCC unroll 16
            for (size_t k = 0; k < 2 * SIDE; k++) {
                const size_t row = tile->parent[k % 2][i + ROW_BLOCK + k / 2];
                __builtin_prefetch(parents + word + row * genome.stride, 0, 2);
            }
        }
        const hs_link_t *link = genome.links;
        while (link->word != SIZE_MAX) {
            const size_t first = 2 * link->word / SIDE * SIDE;
            vector_t copies[2][SIDE];
#pragma GCC unroll 2
            for (int side = 0; side < 2; side++) {
#pragma GCC unroll 8
                for (size_t k = 0; k < SIDE; k++) {
                    copies[side][k] =
                        load_vector(parents + first + tile->parent[side][i + k] * genome.stride);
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
    /* The last is repeated, so that whole squares can be written and fetched. */
    enum { AHEAD = 32 };
    size_t offsets[HS_TILE + AHEAD + SIDE];
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        offsets[i] = (size_t) listed[i] * (uint32_t) stride;
    }
    for (size_t k = 0; k < AHEAD + SIDE; k++) {
        offsets[count + k] = offsets[count - 1];
    }
    for (size_t i = 0; i < count; i += SIDE) {
        for (size_t word = 0; word < stride; word += SIDE) {
            vector_t square[SIDE];
#pragma GCC unroll 8
            for (size_t k = 0; k < SIDE; k++) {
                if (far && word % HS_BLOCK == 0) {
                    __builtin_prefetch(rows + offsets[i + AHEAD + k] + word, 1);
                }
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

/* -ln of a uniform number from the low 15 bits, signed by the next one. The logarithm is a
 * polynomial, right to 1e-4, because libm's does not vectorise to the same bits everywhere. */
static inline float
signed_exponential(uint32_t random)
{
    float uniform = (float) (int32_t) (random & INT16_MAX) + 0.5F;
    uint32_t bits;
    memcpy(&bits, &uniform, sizeof bits);
    const int32_t halvings = 127 + 15 - (int32_t) (bits >> 23);
    bits = (bits & 0x7fffff) | 0x3f800000;
    float m;
    memcpy(&m, &bits, sizeof m);
    const float draw =
        (float) halvings * (float) G_LN2 -
        (-1.7317264F + m * (2.7928365F + m * (-1.4405922F + m * (0.4339324F + m * -0.0543709F))));
    return random & 0x8000 ? -draw : draw;
}

/* The values of copies that hold none are perturbed too, and are never read. */
void
FORM(perturb)(hs_tile_t *tile)
{
    const hs_genome_t *genome = &tile->model->genome;
    const size_t count = padded(tile->count);
    _Alignas(64) hs_column_t random[4];
    for (unsigned k = 0; k < genome->num_lines - genome->num_markers; k++) {
        if (k % 8 == 0) {
            FORM(draw)(tile, PERTURB_CALLS + k / 8, random);
        }
        const hs_line_t *line = &genome->lines[k];
        const hs_value_spec_t *spec = &line->locus->gene->values[line->value];
        const hs_field_t field = line->held;
        const float mean_step = (float) (hs_value_mean_step(spec) * line->steps);
        const int32_t least = (int32_t) hs_line_held(line, spec->floor);
        const int32_t most = (int32_t) hs_line_held(line, spec->ceiling);
        for (hs_word_t side = 0; side < 2; side++) {
            hs_word_t *restrict words = tile->words[2 * field.word + side];
            const hs_word_t quarter = 32 * (k % 2) + 16 * side;
            const hs_word_t *restrict luck = random[k % 8 / 2];
#pragma omp simd
            for (size_t i = 0; i < count; i++) {
                const float step = mean_step * signed_exponential((uint32_t) (luck[i] >> quarter));
                const int32_t moved = (int32_t) hs_field_read(field, words[i]) +
                                      (int32_t) (step + copysignf(0.5F, step));
                words[i] = hs_field_with(field, words[i], (uint32_t) MAX(MIN(moved, most), least));
            }
        }
    }
}
