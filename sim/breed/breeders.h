/* The breeders of one herd: its own horses, less those passed over, with migrants among them,
 * coupled and fed. */
#pragma once

#include "sim/breed/scratch.h"

void hs_choose_breeders(const hs_batch_t *batch, uint32_t rep);

/* Who ate is a bit for each row, so that a large herd's fit in every core's nearest cache. */
static inline uint32_t *
hs_fed_word(const hs_new_herd_t *self, int feeding, uint32_t row)
{
    return &self->fed[row / 32 * self->spec->feedings->len + (uint32_t) feeding];
}

/* Gives each of the parents' rows a bit for each feeding that it ate. */
static inline void
hs_list_feedings_eaten(const hs_new_herd_t *self, const uint32_t *rows, size_t count,
                       uint32_t *restrict eaten)
{
    memset(eaten, 0, count * sizeof *eaten);
    for (uint32_t left = self->feedings; left != 0; left &= left - 1) {
        const int feeding = __builtin_ctz(left);
        for (size_t i = 0; i < count; i++) {
            eaten[i] |= (*hs_fed_word(self, feeding, rows[i]) >> rows[i] % 32 & 1) << feeding;
        }
    }
}

static inline uint32_t
hs_feedings_eaten(const hs_new_herd_t *self, uint32_t row)
{
    uint32_t eaten;
    hs_list_feedings_eaten(self, &row, 1, &eaten);
    return eaten;
}
