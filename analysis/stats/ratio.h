/* The ratio of two sums over independent draws, such as replicates, and its standard error. A mean
 * is such a ratio, of ones. */
#pragma once

#include "core/text/estimate.h"

typedef struct {
    double count, x, y, xx, xy, yy;
    double with_y; /* the draws whose y is not 0 */
} hs_ratio_t;

static inline void
hs_ratio_add_weighted(hs_ratio_t *self, double weight, double x, double y)
{
    *self = (hs_ratio_t){ self->count + weight,
                          self->x + weight * x,
                          self->y + weight * y,
                          self->xx + weight * x * x,
                          self->xy + weight * y * x,
                          self->yy + weight * y * y,
                          self->with_y + weight * (y != 0) };
}

static inline void
hs_ratio_add(hs_ratio_t *self, double x, double y)
{
    hs_ratio_add_weighted(self, 1, x, y);
}

/* Of the ratio, were it taken from one draw. */
double hs_ratio_variance(const hs_ratio_t *self);
/* Of the sum of x to that of y; NaN if y sums to nothing. */
hs_estimate_t hs_ratio_estimate(const hs_ratio_t *self);
/* The error of the same ratio over all `replicates`, of which these are a sample. */
double hs_ratio_error_of_all(const hs_ratio_t *self, double replicates);
/* With that ratio's `value`, against which the sample is checked. */
hs_estimate_t hs_ratio_of_all(const hs_ratio_t *self, double value, double replicates);
