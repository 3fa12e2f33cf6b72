/* The exact binomial test and interval. */
#pragma once

#include <stdint.h>

typedef struct {
    double low, high;
} hs_interval_t;

/* The two-sided p-value of `count` in `total` when each has the given chance: the chance of all
 * counts that are no more likely. */
double hs_binomial_test(uint64_t count, uint64_t total, double chance);

/* The Clopper-Pearson interval that misses with at most the chance `alpha`, half on each side.
 * `count` and `total` may be fractions, for an effective sample size. */
hs_interval_t hs_clopper_pearson(double count, double total, double alpha);
