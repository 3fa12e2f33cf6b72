/* Moves a problem's parameters to meet its targets, as little as it can. */
#pragma once

#include "analysis/design/problem.h"

/* Fits the open items of the moved parameters, from where they are, and closes those that a target
 * of all or none rules out. `evenly` weighs all targets alike, for ones that cannot all hold.
 * Returns what is left of the weighted squares. */
double hs_problem_fit(hs_problem_t *self, bool evenly);
/* Those squares as the parameters stand. */
double hs_problem_squares(hs_problem_t *problem, bool evenly);
