/* A word's two copies lie side by side in a row. These turn SIDE rows' copies into a vector for
 * each side, and back, without a detour through memory. */
#pragma once

#include "sim/kernel/squares.h"

#if SIDE > 2
#include <immintrin.h>
#endif

/* The copies at every second one of the pointers. */
static inline __attribute__((always_inline)) vector_t
load_every_second(const hs_word_t *const *at)
{
#if SIDE == 8
    __m512i copies = _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *) at[0]));
#pragma GCC unroll 3
    for (int k = 1; k < 4; k++) {
        copies = _mm512_mask_broadcast_i32x4(copies, (__mmask16) (0xf << 4 * k),
                                             _mm_loadu_si128((const __m128i *) at[2 * k]));
    }
    return (vector_t) copies;
#elif SIDE == 4
    return (vector_t) _mm256_loadu2_m128i((const __m128i *) at[2], (const __m128i *) at[0]);
#else
    return load_vector(at[0]);
#endif
}

/* Where `listed` is NULL, the rows follow each other. */
static inline __attribute__((always_inline)) size_t
row_at(const uint32_t *listed, size_t i)
{
    return listed != NULL ? listed[i] : i;
}

/* Narrow rows that follow each other go a whole vector at a time. */
#define OF_SIDE(j, side) (2 * (j) + (side))
#define OF_HALF(j, half) ((j) % 2 * SIDE + ((j) + (half) *SIDE) / 2)

/* `word` is that of row 0, and `i` the first of the rows. */
static inline __attribute__((always_inline)) void
load_copies(const hs_word_t *word, size_t stride, const uint32_t *listed, size_t i,
            vector_t sides[2])
{
    if (listed == NULL && stride == 2) {
        const vector_t low = load_vector(word + 2 * i), high = load_vector(word + 2 * i + SIDE);
        sides[0] = SHUFFLE(low, high, ALONG_SIDE(OF_SIDE, 0));
        sides[1] = SHUFFLE(low, high, ALONG_SIDE(OF_SIDE, 1));
        return;
    }
    const hs_word_t *at[SIDE];
#pragma GCC unroll 8
    for (size_t k = 0; k < SIDE; k++) {
        at[k] = word + row_at(listed, i + k) * stride;
    }
    const vector_t even = load_every_second(at), odd = load_every_second(at + 1);
    sides[0] = SHUFFLE(even, odd, ALONG_SIDE(IN_UPPER, 1));
    sides[1] = SHUFFLE(even, odd, ALONG_SIDE(IN_LOWER, 1));
}

static inline __attribute__((always_inline)) void
store_copies(hs_word_t *word, size_t stride, const uint32_t *listed, size_t i, vector_t first,
             vector_t second)
{
    const vector_t halves[2] = { SHUFFLE(first, second, ALONG_SIDE(OF_HALF, 0)),
                                 SHUFFLE(first, second, ALONG_SIDE(OF_HALF, 1)) };
    if (listed == NULL && stride == 2) {
        store_vector(word + 2 * i, halves[0]);
        store_vector(word + 2 * i + SIDE, halves[1]);
        return;
    }
#pragma GCC unroll 8
    for (size_t k = 0; k < SIDE; k++) {
        memcpy(word + row_at(listed, i + k) * stride, (const hs_word_t *) halves + 2 * k,
               2 * sizeof *word);
    }
}
