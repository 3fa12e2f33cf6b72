#include "analysis/stats/distribution.h"

#include <glib.h>

#include "analysis/stats/rmath.h"

/* Below this a tail is summed on the log scale. */
#define SMALLEST_PLAIN_TAIL 1e-250
/* Adding up this many ratios is quicker than one call for a density. */
enum { SHORT_DISTRIBUTION = 48 };

static hs_distribution_t
with_mode(hs_distribution_t distribution, double mode)
{
    distribution.mode = CLAMP((int64_t) mode, distribution.low, distribution.high);
    return distribution;
}

static hs_distribution_t
urn_distribution(hs_dist_kind_t kind, int64_t high, double a, double b, double c)
{
    hs_distribution_t distribution = { kind, c < 0 ? (int64_t) -c : 0, 0, high, a, b, c };
    return with_mode(distribution, (a + 1) * (b + 1) / (a + b + c + 2));
}

hs_distribution_t
hs_dist_binomial(int64_t total, double success, double failure)
{
    hs_distribution_t distribution = {
        .kind = HS_DIST_BINOMIAL,
        .low = failure > 0 ? 0 : total,
        .high = success > 0 ? total : 0,
        .a = (double) total,
        .b = success / (success + failure),
        .c = failure / (success + failure),
    };
    return with_mode(distribution, (distribution.a + 1) * distribution.b);
}

hs_distribution_t
hs_dist_hypergeometric(int64_t marked, int64_t unmarked, int64_t drawn)
{
    return urn_distribution(HS_DIST_HYPERGEOMETRIC, MIN(marked, drawn), (double) marked,
                            (double) drawn, (double) (unmarked - drawn));
}

hs_distribution_t
hs_dist_homozygotes(int64_t copies, int64_t others)
{
    return urn_distribution(HS_DIST_HOMOZYGOTES, copies / 2, (double) copies / 2,
                            (double) (copies - 1) / 2, (double) (others - copies) / 2);
}

/* The chance of the three pairs' counts over that of the alleles' counts, which is the same at any
 * frequency. Binomial densities keep their precision in large herds; log factorials do not. */
static double
log_homozygotes(const hs_distribution_t *self, double count)
{
    double copies = 2 * self->a;
    double horses = copies + self->c;
    double p = copies / (2 * horses);
    return dbinom(count, horses, p * p, LOG_SCALE) +
           dbinom(copies - 2 * count, horses - count, 2 * p / (1 + p), LOG_SCALE) -
           dbinom(copies, 2 * horses, p, LOG_SCALE);
}

double
hs_dist_log_chance(const hs_distribution_t *self, int64_t count)
{
    if (count < self->low || count > self->high) {
        return -INFINITY;
    }
    if (self->low == self->high) {
        return 0;
    }
    switch (self->kind) {
    case HS_DIST_BINOMIAL:
        return dbinom_raw((double) count, self->a, self->b, self->c, LOG_SCALE);
    case HS_DIST_HYPERGEOMETRIC:
        return dhyper((double) count, self->a, self->b + self->c, self->b, LOG_SCALE);
    default:
        return log_homozygotes(self, (double) count);
    }
}

/* The chances of `count` and all beyond it, over that of `count`. They must fall that way. */
static double
sum_outwards(const hs_distribution_t *self, int64_t count, int step)
{
    double sum = 0;
    double term = 1;
    while (term > sum * 1e-18) {
        sum += term;
        term *= hs_dist_step(self, count, step);
        count += step;
    }
    return sum;
}

double
hs_dist_peak(const hs_distribution_t *self)
{
    if (self->high - self->low > SHORT_DISTRIBUTION) {
        return exp(hs_dist_log_chance(self, self->mode));
    }
    return 1 / (sum_outwards(self, self->mode, 1) + sum_outwards(self, self->mode, -1) - 1);
}

int64_t
hs_dist_draw(const hs_distribution_t *self, double uniform, double *chance)
{
    double peak = hs_dist_peak(self);
    int64_t counts[2] = { self->mode, self->mode + 1 };
    double chances[2] = { peak, peak * hs_dist_step(self, self->mode, 1) };
    /* Likeliest first, so the walk is about as long as the spread. */
    while (chances[0] + chances[1] > 1e-30) {
        int side = chances[1] > chances[0];
        uniform -= chances[side];
        if (uniform < 0) {
            *chance = chances[side];
            return counts[side];
        }
        chances[side] *= hs_dist_step(self, counts[side], 2 * side - 1);
        counts[side] += 2 * side - 1;
    }
    *chance = peak;
    return self->mode;
}

/* The tail that starts at `count` and leads away from the mode. */
static double
log_far_tail(const hs_distribution_t *self, int64_t count, int step)
{
    double log_chance = hs_dist_log_chance(self, count);
    if (log_chance == -INFINITY) {
        return log_chance;
    }
    if (self->kind == HS_DIST_BINOMIAL && log_chance > log(SMALLEST_PLAIN_TAIL)) {
        return log(step < 0
                       ? pbinom((double) count, self->a, self->b, LOWER_TAIL, PLAIN_SCALE)
                       : pbinom((double) (count - 1), self->a, self->b, UPPER_TAIL, PLAIN_SCALE));
    }
    return log_chance + log(sum_outwards(self, count, step));
}

static double
log_tail(const hs_distribution_t *self, int64_t count, int step)
{
    if ((count - self->mode) * step > 0) {
        return log_far_tail(self, count, step);
    }
    return log1p(-exp(log_far_tail(self, count - step, -step)));
}

/* The nearest count to that side of the mode whose chance is at most the limit. */
static int64_t
first_as_rare(const hs_distribution_t *self, double log_limit, int step)
{
    int64_t likelier = self->mode;
    int64_t rare = step > 0 ? self->high + 1 : self->low - 1;
    while (rare - likelier != step) {
        int64_t middle = likelier + (rare - likelier) / 2;
        if (hs_dist_log_chance(self, middle) <= log_limit) {
            rare = middle;
        } else {
            likelier = middle;
        }
    }
    return rare;
}

static int
is_tied(const hs_distribution_t *self, int64_t count, double log_observed)
{
    return fabs(hs_dist_log_chance(self, count) - log_observed) <= HS_TIE_SLACK;
}

hs_exact_t
hs_dist_test(const hs_distribution_t *self, int64_t count)
{
    hs_exact_t test = {
        .log_less = log_tail(self, count, -1),
        .log_greater = log_tail(self, count, 1),
        .log_observed = hs_dist_log_chance(self, count),
        .ties = 1,
    };
    double log_limit = test.log_observed + HS_TIE_SLACK;
    if (test.log_observed == -INFINITY) {
        test.log_p = -INFINITY;
    } else if (hs_dist_log_chance(self, self->mode) <= log_limit) {
        test.ties += is_tied(self, count - 1, test.log_observed) +
                     is_tied(self, count + 1, test.log_observed);
    } else {
        int step = count < self->mode ? 1 : -1;
        int64_t mirror = first_as_rare(self, log_limit, step);
        double own_tail = step > 0 ? test.log_less : test.log_greater;
        test.log_p = fmin(0, logspace_add(own_tail, log_far_tail(self, mirror, step)));
        test.ties += is_tied(self, mirror, test.log_observed);
    }
    return test;
}
