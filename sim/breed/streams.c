#include "sim/breed/streams.h"

void
hs_bulk_random_init(hs_bulk_random_t *self, const hs_batch_t *batch, uint32_t rep,
                    hs_purpose_t purpose, uint64_t number)
{
    self->draw_words = batch->kernel->draw_words;
    self->seed = batch->model->seed;
    self->replicate = batch->first_replicate + rep;
    self->when = hs_stream_counter(batch->new_herd->generation, batch->new_herd->herd, purpose);
    self->block = number << 32;
    self->left = 0;
}

hs_random_t
hs_try_random(const hs_tile_t *tile, size_t i, hs_purpose_t purpose)
{
    uint64_t key[4];
    hs_try_key(tile, i, purpose, key);
    return hs_random_keyed(key[0], key[1], key[2], key[3]);
}
