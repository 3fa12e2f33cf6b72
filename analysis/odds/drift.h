/* What becomes of a pool in a stud, by the rules of `herdsim run`. */
#pragma once

#include "analysis/odds/stud.h"

/* Answers the queries: exactly where the herd is small and one gene decides them, and otherwise
 * from seeded draws with 99.9% intervals. It is an error if that would take more than a few
 * seconds. */
bool hs_drift_answer(hs_drift_t *self, const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                     GError **error);
/* About how many foals that breeds, where it must; 0 for a stud of no horses. */
double hs_drift_foals(hs_stud_t stud, uint64_t generation);
