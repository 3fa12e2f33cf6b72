/* The ratio of two sums over replicates, and its standard error. A mean is such a ratio, of ones.
 */
#pragma once

#include "core/text/estimate.h"

typedef struct {
    double count, x, y, xx, xy, yy;
} hs_ratio_t;

static inline void
hs_ratio_add(hs_ratio_t *self, double x, double y)
{
    *self = (hs_ratio_t){ self->count + 1,  self->x + x,      self->y + y,
                          self->xx + x * x, self->xy + x * y, self->yy + y * y };
}

/* Of the sum of x to that of y; NaN if y sums to nothing. */
hs_estimate_t hs_ratio_estimate(const hs_ratio_t *self);
/* `value` is the same ratio over all `replicates`, of which these are a sample. */
hs_estimate_t hs_ratio_of_all(const hs_ratio_t *self, double value, double replicates);
