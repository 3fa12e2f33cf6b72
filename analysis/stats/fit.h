/* Tests of counts against the shares that their classes should have. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "analysis/stats/distribution.h"

/* The p-value of independent horses' counts, sound however rare a class is, and the same on every
 * call. Shares are weights of any total. A horse in a class with no share gives 0.
 *
 * A small table gets the exact multinomial test. In a large one, the classes that expect 1,000
 * horses or more share a G test, each rarer class gets an exact binomial test, and the smallest
 * p-value is multiplied by the number of tests. */
double hs_fit_test(const uint64_t *counts, const double *shares, size_t num_classes);

/* Its parts. These need shares above 0. */

typedef struct {
    const uint64_t *counts;
    const double *shares;
    size_t num_classes;
} hs_classes_t;

/* What makes one table more extreme than another. */
typedef enum { HS_BY_CHANCE, HS_BY_G, HS_BY_PEARSON } hs_ordering_t;

/* The G or Pearson statistic, with no correction. */
double hs_fit_statistic(const hs_classes_t *classes, hs_ordering_t ordering);
/* The log of the chi-square distribution's upper tail; 0 for no degrees of freedom. */
double hs_chi_square_log_tail(double statistic, double freedom);

typedef struct {
    double p; /* NaN if it would take more than `max_steps` */
    double log_observed;
} hs_multinomial_t;

hs_multinomial_t hs_multinomial_test(const hs_classes_t *classes, hs_ordering_t ordering,
                                     uint64_t max_steps);
