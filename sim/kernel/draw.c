/* Random words. */
#include "sim/kernel/draw.h"

void
FORM(draw)(const hs_tile_t *tile, unsigned call, hs_column_t *columns)
{
    const uint32_t *restrict rep = tile->rep;
    const uint32_t *restrict place = tile->place;
    hs_word_t *restrict out = columns[0];
    const uint64_t seed = tile->model->seed;
    const uint64_t first_replicate = tile->first_replicate;
    const uint64_t attempt = tile->attempt;
    const uint64_t when = hs_stream_counter(tile->generation, tile->herd, call);
    const size_t count = padded(tile->count);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        draw_four(out + i, HS_TILE, seed, 0, place[i], first_replicate + rep[i], when, attempt);
    }
}

void
FORM(draw_words)(uint64_t seed, uint64_t replicate, uint64_t when, uint64_t block,
                 hs_word_t words[HS_BULK_WORDS])
{
    enum { CALLS = HS_BULK_WORDS / 4 };
#pragma omp simd
    for (size_t i = 0; i < CALLS; i++) {
        draw_four(words + i, CALLS, seed, 1, block * CALLS + i, replicate, when, 0);
    }
}
