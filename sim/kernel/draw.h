/* The generator, inline, so that it becomes part of each vector loop. */
#pragma once

#include <Random123/threefry.h>

#include "sim/kernel/form.h"

/* Its authors know of no flaw in Threefry-4x64 from 12 rounds on. The streams of
 * core/random.h take 20, so they never repeat these. */
enum { ROUNDS = 13 };

/* Four words, `step` apart. `use` keeps the tries' numbers and the bulk streams apart. */
static inline __attribute__((always_inline)) void
draw_four(hs_word_t *out, size_t step, uint64_t seed, uint64_t use, uint64_t a, uint64_t b,
          uint64_t c, uint64_t d)
{
    threefry4x64_ctr_t counter = { { a, b, c, d } };
    threefry4x64_key_t key = { { seed, use, 0, 0 } };
    threefry4x64_ctr_t random = threefry4x64_R(ROUNDS, counter, key);
    out[0] = random.v[0];
    out[step] = random.v[1];
    out[2 * step] = random.v[2];
    out[3 * step] = random.v[3];
}
