#include "sim/breed/streams.h"

static uint64_t
occasion(uint32_t generation, uint32_t herd, hs_purpose_t purpose)
{
    return generation | (uint64_t) herd << 32 | (uint64_t) purpose << 48;
}

void
hs_bulk_random_init(hs_bulk_random_t *self, const hs_batch_t *batch, uint32_t member,
                    hs_purpose_t purpose, uint64_t number)
{
    self->batch = batch;
    self->replicate = batch->first_replicate + member;
    self->when = occasion(batch->filling->generation, batch->filling->herd, purpose);
    self->turn = number << 32;
    self->left = 0;
}

hs_random_t
hs_try_random(const hs_tile_t *tile, size_t i, hs_purpose_t purpose)
{
    _Static_assert(HS_MAX_HORSES < 1 << 27, "a place fits below its attempt");
    return hs_random_keyed(tile->model->seed, tile->first_replicate + tile->member[i],
                           occasion(tile->generation, tile->herd, purpose),
                           tile->place[i] | tile->attempt << 27);
}
