#include "analysis/stats/ratio.h"

#include <math.h>

static const double ROUNDING = 1e-12;

static double
squared_residuals(const hs_ratio_t *self)
{
    double ratio = self->x / self->y;
    double squares = self->xx - 2 * ratio * self->xy + ratio * ratio * self->yy;
    return squares > ROUNDING * self->xx ? squares : 0;
}

double
hs_ratio_variance(const hs_ratio_t *self)
{
    double squares = squared_residuals(self);
    return squares > 0 ? squares * self->count / (self->y * self->y) : 0;
}

hs_estimate_t
hs_ratio_estimate(const hs_ratio_t *self)
{
    if (!(self->y > ROUNDING)) {
        return (hs_estimate_t){ NAN, NAN };
    }
    double spread = sqrt(squared_residuals(self) * self->count) / self->y;
    /* A ratio fits a single draw exactly, which says nothing of its error. */
    return hs_mean_estimate(self->x / self->y, self->with_y > 1 ? spread : NAN, self->count);
}

double
hs_ratio_error_of_all(const hs_ratio_t *self, double replicates)
{
    return hs_ratio_estimate(self).error * sqrt(self->count / replicates);
}

hs_estimate_t
hs_ratio_of_all(const hs_ratio_t *self, double value, double replicates)
{
    hs_estimate_t sample = hs_ratio_estimate(self);
    /* A sample that is all alike, and unlike the rest, has missed something rare. */
    bool missed = sample.error == 0 && !(fabs(sample.value - value) < 1e-8);
    return (hs_estimate_t){ value, missed || isnan(value)
                                       ? NAN
                                       : hs_ratio_error_of_all(self, replicates) };
}
