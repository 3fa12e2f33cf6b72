/* Tests of counts against the shares that their classes should have. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The p-value of independent horses' counts, sound however rare a class is, and the same on every
 * call. Shares are weights of any total. A horse in a class with no share gives 0.
 *
 * A small table gets the exact multinomial test. In a large one, the classes that expect 1,000
 * horses or more share a G test, each rarer class gets an exact binomial test, and the smallest
 * p-value is multiplied by the number of tests. */
double hs_fit_test(const uint64_t *counts, const double *shares, size_t num_classes);

/* The G statistic, with no correction. The shares must be above 0. */
double hs_g_statistic(const uint64_t *counts, const double *shares, size_t num_classes);

/* The log of the chi-square distribution's upper tail; 0 for no degrees of freedom. */
double hs_chi_square_log_tail(double statistic, double freedom);
