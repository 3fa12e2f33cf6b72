/* Chooses which genes a design changes, and which alleles it adds. */
#pragma once

#include "analysis/design/sketch.h"

/* Sets the levers to meet the targets, in every generation if that can be and else with the sketch
 * frozen. If false they are at the nearest mix. */
bool hs_sketch_reach(hs_sketch_t *self);

/* Undoes each change that the result can do without. */
void hs_sketch_simplify(hs_sketch_t *self);

/* Each lever's rows of weights, in the fewest digits that do. */
GPtrArray *hs_sketch_round(hs_sketch_t *self);
