/* Nonlinear least squares, by Levenberg-Marquardt: moves the parameters to meet the targets, as
 * little as it can. */
#pragma once

#include "analysis/design/problem.h"

/* Fits the active variants of the fitted parameters, from where they are, and deactivates those
 * that a target of all or none rules out. `evenly` weighs all targets alike, for ones that cannot
 * all hold. Returns the weighted sum of squares. */
double hs_problem_fit(hs_problem_t *self, bool evenly);
/* Those squares as the parameters stand. */
double hs_problem_squares(hs_problem_t *problem, bool evenly);
