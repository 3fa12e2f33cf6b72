/* Where lines start. */
#pragma once

#include "sim/breed/scratch.h"

void hs_found_lines(hs_tile_t *tile);
void hs_new_line(hs_tile_t *tile, size_t i, const hs_locus_t *locus, int side, hs_random_t *random);
