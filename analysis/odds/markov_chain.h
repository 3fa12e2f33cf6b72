/* The Wright-Fisher model as an exact Markov chain. Pair counts that give the same gametes breed
 * alike, so a state is the gametes of the mares with those of the stallions. */
#pragma once

#include "analysis/odds/wright_fisher.h"

/* Answers for a generation after the founders, and takes the multiplications from `work`. False if
 * there are not enough. */
bool hs_wf_solve(const hs_wf_model_t *self, hs_drift_t *drift, double *work);
