#include "analysis/stats/binomial.h"

#include <glib.h>
#include <gsl/gsl_roots.h>

#include "analysis/stats/rmath.h"

/* Beyond these log odds a bound is 0 or 1. */
#define MAX_LOG_ODDS 300.0
#define MAX_SCORE 40.0
enum { MAX_ROOT_STEPS = 200 };

hs_exact_t
hs_binomial_exact(uint64_t count, uint64_t total, double chance)
{
    /* A sum of shares may stray past 1 by a rounding. */
    chance = fmin(fmax(chance, 0), 1);
    hs_distribution_t distribution = hs_dist_binomial((int64_t) total, chance, 1 - chance);
    return hs_dist_test(&distribution, (int64_t) count);
}

double
hs_binomial_test(uint64_t count, uint64_t total, double chance)
{
    return exp(hs_binomial_exact(count, total, chance).log_p);
}

hs_exact_t
hs_fisher_exact(uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    hs_distribution_t distribution =
        hs_dist_hypergeometric((int64_t) (a + c), (int64_t) (b + d), (int64_t) (a + b));
    return hs_dist_test(&distribution, (int64_t) a);
}

typedef struct {
    double a, b;
    double score; /* the normal quantile of the tail that is wanted */
} quantile_t;

/* On these two scales a beta distribution is nearly a straight line, so the root comes quickly. */
static double
score_gap(double log_odds, void *data)
{
    const quantile_t *wanted = data;
    double nearer_end = 1 / (1 + exp(fabs(log_odds)));
    double tail = log_odds < 0 ? pbeta(nearer_end, wanted->a, wanted->b, LOWER_TAIL, PLAIN_SCALE)
                               : pbeta(nearer_end, wanted->b, wanted->a, UPPER_TAIL, PLAIN_SCALE);
    double score = qnorm(fmin(tail, 1), 0, 1, LOWER_TAIL, PLAIN_SCALE);
    return fmin(fmax(score, -MAX_SCORE), MAX_SCORE) - wanted->score;
}

/* Log odds on that side of the root, or an infinity if there are none. */
static double
bracket_end(quantile_t *wanted, double side)
{
    double spread = sqrt(1 / wanted->a + 1 / wanted->b);
    double guess = log(wanted->a / wanted->b) + wanted->score * spread;
    guess = CLAMP(guess, -MAX_LOG_ODDS, MAX_LOG_ODDS);
    double reach = fmax(spread / 4, 1e-12);
    for (;;) {
        double end = CLAMP(guess + side * reach, -MAX_LOG_ODDS, MAX_LOG_ODDS);
        if (side * score_gap(end, wanted) > 0) {
            return end;
        }
        if (side * end >= MAX_LOG_ODDS) {
            return side * INFINITY;
        }
        reach *= 4;
    }
}

/* GSL's own beta quantile fails or hangs on large counts, and Rmath's prints warnings. */
static double
lower_log_odds(double count, double others, double tail)
{
    if (!(count > 0 && tail > 0)) {
        return -INFINITY;
    }
    quantile_t wanted = { count, others + 1, qnorm(tail, 0, 1, LOWER_TAIL, PLAIN_SCALE) };
    double low = bracket_end(&wanted, -1);
    double high = bracket_end(&wanted, 1);
    if (isinf(low) || isinf(high)) {
        return isinf(low) ? low : high;
    }
    gsl_function gap = { score_gap, &wanted };
    gsl_root_fsolver *solver = gsl_root_fsolver_alloc(gsl_root_fsolver_brent);
    gsl_root_fsolver_set(solver, &gap, low, high);
    for (int i = 0; i < MAX_ROOT_STEPS && high - low > 1e-13; i++) {
        gsl_root_fsolver_iterate(solver);
        low = gsl_root_fsolver_x_lower(solver);
        high = gsl_root_fsolver_x_upper(solver);
    }
    double root = gsl_root_fsolver_root(solver);
    gsl_root_fsolver_free(solver);
    return root;
}

hs_interval_t
hs_clopper_pearson(double count, double total, double alpha)
{
    if (!(total > 0 && isfinite(total) && isfinite(count))) {
        return (hs_interval_t){ 0, 1 };
    }
    count = CLAMP(count, 0, total);
    double tail = (alpha > 1 ? 1 : alpha) / 2;
    return (hs_interval_t){
        .low = 1 / (1 + exp(-lower_log_odds(count, total - count, tail))),
        .high = 1 / (1 + exp(lower_log_odds(total - count, count, tail))),
    };
}

hs_chance_t
hs_counted_chance(double count, double total)
{
    hs_interval_t interval = hs_clopper_pearson(count, total, 0.001);
    return (hs_chance_t){ count / total, interval.low, interval.high, false,
                          hs_binomial_estimate(count, total).error };
}
