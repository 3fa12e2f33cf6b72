/* Two bounds hold, and the nearer one is taken. One counts each family as a single horse. The other
 * goes by the spread among replicates, and allows for families too rare to be in the sample. */
#include "analysis/checks/sample.h"

#include <glib.h>
#include <stdbool.h>

#include "analysis/stats/rmath.h"

static double
share_seen(const hs_sample_t *self)
{
    return self->count / self->total;
}

/* The most that one more family can move the share, up or down. */
static double
family_step(const hs_sample_t *self, bool up)
{
    double room = up ? 1 - share_seen(self) : share_seen(self);
    return fmin(self->family, room * self->per_herd) / self->total;
}

/* At worst, the whole gap between the sample and the truth lies in the largest of families. */
static double
unseen_variance(const hs_sample_t *self, double truth)
{
    double gap = truth - share_seen(self);
    return fabs(gap) * family_step(self, gap > 0);
}

/* Solves gap^2 = t^2 variance + z^2 unseen_variance, as Wilson's interval does for a binomial. */
static double
half_width(const hs_sample_t *self, double alpha, bool up)
{
    double z = qnorm(alpha / 2, 0, 1, UPPER_TAIL, PLAIN_SCALE);
    double t = qt(alpha / 2, self->herds - 1, UPPER_TAIL, PLAIN_SCALE);
    double unseen = z * z * family_step(self, up) / 2;
    return unseen + sqrt(unseen * unseen + t * t * self->variance);
}

hs_interval_t
hs_sample_interval(const hs_sample_t *self, double alpha)
{
    hs_interval_t interval =
        hs_clopper_pearson(self->count / self->family, self->total / self->family, alpha);
    if (isfinite(self->variance)) {
        interval.low = fmax(interval.low, share_seen(self) - half_width(self, alpha, false));
        interval.high = fmin(interval.high, share_seen(self) + half_width(self, alpha, true));
    }
    return interval;
}

hs_estimate_t
hs_sample_estimate(const hs_sample_t *self)
{
    hs_estimate_t families =
        hs_binomial_estimate(self->count / self->family, self->total / self->family);
    bool spreads = isfinite(self->variance) && self->variance > 0 && self->count < self->total;
    return (hs_estimate_t){ share_seen(self), spreads ? sqrt(self->variance) : families.error };
}

double
hs_sample_p_value(const hs_sample_t *self, double truth)
{
    double families = fmax(round(self->total / self->family), 1);
    double p_value = hs_binomial_test((uint64_t) llround(share_seen(self) * families),
                                      (uint64_t) families, truth);
    double gap = fabs(truth - share_seen(self));
    if (isfinite(self->variance) && gap > 0) {
        double score = gap / sqrt(self->variance + unseen_variance(self, truth));
        p_value = fmin(p_value, 2 * pt(score, self->herds - 1, UPPER_TAIL, PLAIN_SCALE));
    }
    return p_value;
}

hs_sample_t
hs_sample_project(const hs_sample_t *self, double scale, double truth, double z)
{
    double variance = truth * (1 - truth) * self->family / self->total;
    if (isfinite(self->variance)) {
        /* A few replicates may well have been more alike than most. */
        double degrees = self->herds - 1;
        double spread = self->variance * degrees / qchisq(0.01, degrees, LOWER_TAIL, PLAIN_SCALE);
        variance = fmin(variance, spread + unseen_variance(self, truth));
    }
    hs_sample_t next = *self;
    next.total *= scale;
    next.herds *= scale;
    next.count = CLAMP(truth + z * sqrt(variance / scale), 0, 1) * next.total;
    next.variance = isfinite(self->variance) ? variance / scale : INFINITY;
    return next;
}
