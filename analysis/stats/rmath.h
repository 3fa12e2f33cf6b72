/* Standalone Rmath, and names for its flags. It prints its warnings, so the calls that can warn
 * (qbeta, and pbeta or pbinom on the log scale) are never made. */
#pragma once

#define MATHLIB_STANDALONE
#include <Rmath.h>

enum { UPPER_TAIL = 0, LOWER_TAIL = 1 };
enum { PLAIN_SCALE = 0, LOG_SCALE = 1 };
