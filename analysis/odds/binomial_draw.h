/* Binomial draws that take no logarithm, so that every platform draws the same. */
#pragma once

#include "core/random.h"

typedef uint64_t hs_binomial_draw_t(hs_random_t *random, uint32_t trials, double chance);

/* Its time is in proportion to the trials. */
hs_binomial_draw_t hs_draw_binomial_by_digits;
/* Its time is in proportion to the standard deviation. */
hs_binomial_draw_t hs_draw_binomial_by_ratios;
