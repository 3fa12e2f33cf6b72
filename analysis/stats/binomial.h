/* The exact binomial test and interval, and the exact comparison of two counts. */
#pragma once

#include <herdsim/stats.h>

#include "analysis/stats/distribution.h"
#include "core/text/estimate.h"

/* The two-sided p-value of `count` in `total` when each has the given chance: the chance of all
 * counts that are no more likely. */
double hs_binomial_test(uint64_t count, uint64_t total, double chance);
/* The same test with both of its tails. */
hs_exact_t hs_binomial_exact(uint64_t count, uint64_t total, double chance);

/* The Clopper-Pearson interval that misses with at most the chance `alpha`, half on each side.
 * `count` and `total` may be fractions, for an effective sample size. */
hs_interval_t hs_clopper_pearson(double count, double total, double alpha);
/* A simulated share of independent trials. */
hs_chance_t hs_counted_chance(double count, double total);

/* Fisher's test of the rows (a b) and (c d). The tails are those of `a`. */
hs_exact_t hs_fisher_exact(uint64_t a, uint64_t b, uint64_t c, uint64_t d);
