/* Wide rows are turned into columns, and back, a square of words at a time. Compilers do not find
 * these shuffles in plain loops. */
#pragma once

#include "sim/kernel/form.h"

/* A square's side is as many words as one of the processor's vectors holds. */
#if defined(__AVX512F__)
#define SIDE 8
#define ALONG_SIDE(f, d) f(0, d), f(1, d), f(2, d), f(3, d), f(4, d), f(5, d), f(6, d), f(7, d)
#elif defined(__AVX2__)
#define SIDE 4
#define ALONG_SIDE(f, d) f(0, d), f(1, d), f(2, d), f(3, d)
#else
#define SIDE 2
#define ALONG_SIDE(f, d) f(0, d), f(1, d)
#endif

typedef hs_word_t vector_t __attribute__((vector_size(SIDE * sizeof(hs_word_t))));

static inline vector_t
load_vector(const hs_word_t *words)
{
    vector_t vector;
    memcpy(&vector, words, sizeof vector);
    return vector;
}

static inline void
store_vector(hs_word_t *words, vector_t vector)
{
    memcpy(words, &vector, sizeof vector);
}

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (vector_t){ __VA_ARGS__ })
#endif

/* Swaps the two quarters off the diagonal, in each part of the square whose side is 2 * d. */
#define IN_UPPER(j, d) ((j) & (d) ? SIDE + (j) - (d) : (j))
#define IN_LOWER(j, d) ((j) & (d) ? SIDE + (j) : (j) + (d))
#define SWAP_QUARTERS(square, d)                                                                   \
    _Pragma("GCC unroll 4") for (size_t k = 0; k < SIDE / 2; k++)                                  \
    {                                                                                              \
        vector_t *part = (square) + k + k / (d) * (d), upper = part[0], lower = part[d];           \
        part[0] = SHUFFLE(upper, lower, ALONG_SIDE(IN_UPPER, d));                                  \
        part[d] = SHUFFLE(upper, lower, ALONG_SIDE(IN_LOWER, d));                                  \
    }

static inline __attribute__((always_inline)) void
turn_square(vector_t square[SIDE])
{
    SWAP_QUARTERS(square, 1)
#if SIDE > 2
    SWAP_QUARTERS(square, 2)
#endif
#if SIDE > 4
    SWAP_QUARTERS(square, 4)
#endif
}

/* Writes a square of rows to SIDE columns, from their entry `i` on. */
static inline __attribute__((always_inline)) void
put_in_columns(vector_t square[SIDE], hs_column_t *columns, size_t i)
{
    turn_square(square);
#pragma GCC unroll 8
    for (size_t k = 0; k < SIDE; k++) {
        store_vector(&columns[k][i], square[k]);
    }
}
