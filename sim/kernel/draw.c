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

void
FORM(start_streams)(hs_random_t *streams, size_t count)
{
    _Alignas(64) hs_column_t words[4];
    for (size_t i = 0; i < padded(count); i++) {
        for (size_t word = 0; word < 4; word++) {
            words[word][i] = streams[MIN(i, count - 1)].key[word];
        }
    }
#pragma omp simd
    for (size_t i = 0; i < padded(count); i++) {
        threefry4x64_key_t key = { { words[0][i], words[1][i], words[2][i], words[3][i] } };
        threefry4x64_ctr_t block = threefry4x64((threefry4x64_ctr_t){ { 0 } }, key);
        words[0][i] = block.v[0], words[1][i] = block.v[1];
        words[2][i] = block.v[2], words[3][i] = block.v[3];
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t word = 0; word < 4; word++) {
            streams[i].words[word] = words[word][i];
        }
        streams[i].counter = 1;
        streams[i].left = 4;
    }
}
