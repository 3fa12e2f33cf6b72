/* Wright's inbreeding in a herd of two equal sexes that mates at random. */
#pragma once

#include <stdint.h>

/* The size of such a herd that is this inbred by that generation; NaN if there is none. */
double hs_inbreeding_size(double inbreeding, uint32_t generation);
