/* Eye overwriting (core/catalogue/eyes.h) in a tile of tries. */
#pragma once

#include "sim/breed/scratch.h"

/* For finished founders or foals. Founders get their eye lines here. */
void hs_overwrite_eyes(const hs_batch_t *batch, hs_tile_t *tile);
/* A fresh roll for one copy, after a splice or a mutation. */
void hs_new_eye_line(hs_tile_t *tile, size_t i, const hs_locus_t *locus, int side,
                     hs_random_t *random);
