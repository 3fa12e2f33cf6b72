/* Random streams outside the kernel, keyed by replicate, herd, generation and purpose. */
#pragma once

#include "sim/breed/scratch.h"

typedef enum {
    HS_FOR_STAYING,
    HS_FOR_BREEDERS,
    HS_FOR_ORDER,
    HS_FOR_REDRAWS,
    HS_FOR_TWINS,
    HS_FOR_CARROTS,
    HS_FOR_MUTATION,
    HS_FOR_GROUPS,
    HS_FOR_VALUES,
    HS_FOR_PACKS,
    HS_FOR_EYES,
    HS_FOR_STRAINS,
    HS_FOR_NAMED_MUTATION
} hs_purpose_t;

/* A stream for what one replicate does to its herd in a generation. */
void hs_bulk_random_init(hs_bulk_random_t *self, const hs_batch_t *batch, uint32_t rep,
                         hs_purpose_t purpose, uint64_t number);

static inline void
hs_try_key(const hs_tile_t *tile, size_t i, hs_purpose_t purpose, uint64_t key[4])
{
    _Static_assert(HS_MAX_HORSES < 1 << 27, "a place fits below its attempt");
    key[0] = tile->model->seed;
    key[1] = tile->first_replicate + tile->rep[i];
    key[2] = hs_stream_counter(tile->generation, tile->herd, purpose);
    key[3] = tile->place[i] | tile->attempt << 27;
}

/* A stream for what happens to few tries, or is too irregular for the kernel. */
hs_random_t hs_try_random(const hs_tile_t *tile, size_t i, hs_purpose_t purpose);
