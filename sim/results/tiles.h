/* The parts of a long run's datasets that hs_results_number read last. Internal. */
#pragma once

typedef struct hs_tiles hs_tiles_t;

void hs_tiles_free(hs_tiles_t *self);
