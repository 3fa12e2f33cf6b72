/* Binomial draws that take no logarithm, so that every platform draws the same. */
#pragma once

#include "core/random.h"

/* Its time is in proportion to the standard deviation. */
uint64_t hs_draw_binomial(hs_random_t *random, uint32_t trials, double chance);
