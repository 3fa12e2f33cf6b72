/* Random streams outside the kernel, keyed by replicate, herd, generation and purpose. */
#pragma once

#include "sim/breed/scratch.h"

typedef enum {
    HS_FOR_STAYING,
    HS_FOR_BREEDERS,
    HS_FOR_ORDER,
    HS_FOR_KIN,
    HS_FOR_TWINS,
    HS_FOR_CARROTS,
    HS_FOR_MUTATION,
    HS_FOR_GROUPS,
    HS_FOR_VALUES
} hs_purpose_t;

/* A stream for what one replicate does to its herd in a generation. */
typedef struct {
    const hs_batch_t *batch;
    uint64_t replicate, when, turn;
    unsigned left; /* halves of words */
    hs_word_t words[HS_BULK_WORDS];
} hs_bulk_random_t;

void hs_bulk_random_init(hs_bulk_random_t *self, const hs_batch_t *batch, uint32_t member,
                         hs_purpose_t purpose, uint64_t number);

/* From 0 to count - 1. */
static inline uint32_t
hs_bulk_random_below(hs_bulk_random_t *self, uint64_t count)
{
    if (self->left == 0) {
        self->batch->kernel->draw_words(self->batch->model->seed, self->replicate, self->when,
                                        self->turn++, self->words);
        self->left = 2 * HS_BULK_WORDS;
    }
    self->left--;
    return (uint32_t) ((self->words[self->left / 2] >> self->left % 2 * 32 & UINT32_MAX) * count >>
                       32);
}

static inline double
hs_bulk_random_uniform(hs_bulk_random_t *self)
{
    return hs_bulk_random_below(self, (uint64_t) 1 << 32) * 0x1p-32;
}

/* A stream for what happens to few tries, or is too irregular for the kernel. */
hs_random_t hs_try_random(const hs_tile_t *tile, size_t i, hs_purpose_t purpose);
