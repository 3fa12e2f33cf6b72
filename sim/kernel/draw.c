/* Random words. */
#include <Random123/threefry.h>

#include "sim/kernel/form.h"

/* Its authors know of no flaw in Threefry-4x64 from 12 rounds on. The streams of
 * core/random.h take 20, so they never repeat these. */
enum { ROUNDS = 13 };

/* Four words, `step` apart. `use` keeps the tries' numbers and the dice apart. */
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

void
FORM(draw)(const hs_tile_t *tile, unsigned call, hs_column_t *columns)
{
    const uint32_t *restrict member = tile->member;
    const uint32_t *restrict place = tile->place;
    hs_word_t *restrict out = columns[0];
    const uint64_t seed = tile->model->seed;
    const uint64_t first_replicate = tile->first_replicate;
    const uint64_t attempt = tile->attempt;
    const uint64_t when = tile->generation | (uint64_t) tile->herd << 32 | (uint64_t) call << 48;
    const size_t count = padded(tile->count);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        draw_four(out + i, HS_TILE, seed, 0, place[i], first_replicate + member[i], when, attempt);
    }
}

void
FORM(throw_dice)(uint64_t seed, uint64_t replicate, uint64_t when, uint64_t turn,
                 hs_word_t words[HS_DICE])
{
    enum { CALLS = HS_DICE / 4 };
#pragma omp simd
    for (size_t i = 0; i < CALLS; i++) {
        draw_four(words + i, CALLS, seed, 1, turn * CALLS + i, replicate, when, 0);
    }
}
