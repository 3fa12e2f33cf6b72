/* Genetic drift: what becomes of a pool in a closed herd, by the rules of `herdsim run`. */
#pragma once

#include "analysis/odds/closed_herd.h"

/* Answers the traits. Where one gene decides them it solves the Wright-Fisher chain, or if that is
 * too large samples it; otherwise it breeds herds. Samples are seeded, and give 99.9% intervals. It
 * is an error if they would take more than a few seconds. */
bool hs_drift_answer(hs_drift_t *self, const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                     GError **error);
/* About how many foals that breeds, where it must; 0 for a herd of no horses. */
double hs_drift_foals(hs_closed_herd_t herd, uint64_t generation);
