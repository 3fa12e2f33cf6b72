/* Chooses which genes a design changes, and which alleles it adds. */
#pragma once

#include "analysis/design/problem.h"

/* Sets the parameters to meet the targets, in every generation if that can be and else with the
 * problem relaxed. If false they are at the nearest mix. */
bool hs_problem_solve(hs_problem_t *self);

/* Undoes each change that the result can do without. */
void hs_problem_simplify(hs_problem_t *self);

/* Sets the rounded rows, in the fewest digits that do, of each gene that may need writing. */
void hs_problem_round(hs_problem_t *self);
