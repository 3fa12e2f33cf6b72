/* A PRNG stream that is refilled a block at a time, for loops over a whole herd. */
#pragma once

#include <stdint.h>

enum { HS_BULK_WORDS = 64 };

/* Block number `block` of the stream that the other three name. */
typedef void hs_draw_words_t(uint64_t seed, uint64_t replicate, uint64_t when, uint64_t block,
                             uint64_t words[HS_BULK_WORDS]);

typedef struct {
    hs_draw_words_t *draw_words;
    uint64_t seed, replicate, when, block;
    unsigned left; /* halves of words */
    uint64_t words[HS_BULK_WORDS];
} hs_bulk_random_t;

/* From 0 to count - 1. */
static inline uint32_t
hs_bulk_random_below(hs_bulk_random_t *self, uint64_t count)
{
    if (self->left == 0) {
        self->draw_words(self->seed, self->replicate, self->when, self->block++, self->words);
        self->left = 2 * HS_BULK_WORDS;
    }
    self->left--;
    uint64_t half = self->words[self->left / 2] >> self->left % 2 * 32 & UINT32_MAX;
    return (uint32_t) (half * count >> 32);
}

static inline double
hs_bulk_random_uniform(hs_bulk_random_t *self)
{
    return hs_bulk_random_below(self, (uint64_t) 1 << 32) * 0x1p-32;
}
