/* What a count among relatives says of the true share. */
#pragma once

#include "analysis/stats/binomial.h"

/* Counts are all in one unit: horses, copies or herds. */
typedef struct {
    double count, total;
    double family;   /* the most that hang on one ancestor; 1 where they are independent */
    double per_herd; /* the most that one replicate can add to `total` */
    double herds;    /* the replicates that add to it */
    double variance; /* of the share, from their spread; infinite where that is not to be used */
} hs_sample_t;

/* It misses on each side with a chance of at most `alpha` / 2, by either of its two bounds. */
hs_interval_t hs_sample_interval(const hs_sample_t *self, double alpha);

/* By the spread among replicates, or where there is none as if each family were a single horse. */
hs_estimate_t hs_sample_estimate(const hs_sample_t *self);

/* Two-sided, for a `truth` between 0 and 1. */
double hs_sample_p_value(const hs_sample_t *self, double truth);

/* The sample that `scale` times the replicates would give, if the share is really `truth` and comes
 * out `z` standard errors above that. */
hs_sample_t hs_sample_project(const hs_sample_t *self, double scale, double truth, double z);
