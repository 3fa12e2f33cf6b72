/* Moves a sketch's levers to meet its targets, as little as it can. */
#pragma once

#include "analysis/design/sketch.h"

/* Fits the open items of the moved levers, from where they are, and closes those that a target of
 * all or none rules out. `evenly` weighs all targets alike, for ones that cannot all hold. Returns
 * what is left of the weighted squares. */
double hs_sketch_fit(hs_sketch_t *self, bool evenly);
/* Those squares as the levers stand. */
double hs_sketch_squares(hs_sketch_t *sketch, bool evenly);
