#include "analysis/plan/search.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { MAX_STEPS = 25, MAX_STAGES = 4, GROWTH = 4, FEWEST_TRIALS = 50, PILOT_TRIALS = 400 };

/* Bonferroni: split in advance among all the tests that a search may take. So whichever of them it
 * picks as its answer, and however it came to it, that bound holds. */
static const double ALPHA = 2 * HS_SEARCH_RISK / (MAX_STEPS * MAX_STAGES);
static const double Z_SCORE = 4.3; /* of such a bound, in standard errors */

/* The share by which the answer may overshoot: FINE while a test takes under CHEAP foals. Weighted
 * trials tell more, and their cost does not grow with the herd, so they may always be MANY. */
static const double FINE = 0.01, FINE_IF_WEIGHTED = 0.004, COARSE = 0.07, CHEAP = 6e7, MANY = 1e4;

/* If each founder had its own small chance of leaving a copy, this would be in proportion to the
 * size of the herd. */
static double
hazard(double chance)
{
    return -log1p(-chance);
}

/* Sets the test's resolution, and returns the most trials to spend. `spread` is the standard
 * deviation of a trial over its mean, near the target. */
static double
set_budget(const hs_search_t *search, double spread, hs_search_result_t *test)
{
    spread *= Z_SCORE / hazard(search->target);
    bool weighted = test->method.weighted;
    double resolution = spread / sqrt(fmax(CHEAP / test->method.cost, weighted ? MANY : 0));
    test->resolution = CLAMP(resolution, weighted ? FINE_IF_WEIGHTED : FINE, COARSE);
    /* At the top of the range there is no next level to fall back on. */
    return ceil((test->level == search->highest ? GROWTH : 1) * pow(spread / test->resolution, 2));
}

/* The foals expected after a test of `full` foals, when `spent` came before it. A search takes
 * about as many as three full tests, and may always need one more. */
static double
foals_after(const hs_search_t *search, double full, double spent)
{
    const double usual_tests = 3, fewest_left = 0.6;
    return full * (fmax(usual_tests - 1 - spent / full, fewest_left) +
                   usual_tests * search->searches_after);
}

/* With room for a kind of trial that has not been met yet. */
static hs_estimate_t
failure_chance(hs_trial_sums_t sums, double trials)
{
    hs_estimate_t mean = hs_summed_estimate(sums.failures, sums.squares, trials);
    return (hs_estimate_t){ mean.value, hypot(mean.error, mean.value / trials) };
}

/* The factor's range counts as two standard errors each way. */
static hs_estimate_t
weighted_chance(hs_trial_sums_t sums, double trials, hs_interval_t factor)
{
    hs_estimate_t fails = failure_chance(sums, trials);
    double most = pow(fmin(fails.value, 1), factor.low),
           least = pow(fmin(fails.value, 1), factor.high);
    return (hs_estimate_t){ 1 - sqrt(most * least), hypot(fails.error, (most - least) / 4) };
}

static hs_interval_t
bounds_of(const hs_search_result_t *test, hs_trial_sums_t sums, double alpha)
{
    double trials = (double) test->trials;
    if (!test->method.weighted) {
        return hs_clopper_pearson(trials - sums.failures, trials, alpha);
    }
    hs_estimate_t fails = failure_chance(sums, trials);
    double reach = gsl_cdf_ugaussian_Qinv(alpha / 2) * fails.error;
    /* A sample that lacks its heaviest weights has too small a spread as well. So, as in Wilson's
     * interval, the variance at the upper bound is taken to grow with the mean. */
    double half = fails.value > 0 ? reach / fails.value / 2 : 0;
    double most = fails.value + reach * (half + hypot(1, half));
    hs_interval_t factor = test->method.factor;
    return (hs_interval_t){ 1 - pow(CLAMP(most, HS_LEAST_RISK, 1), factor.low),
                            1 - pow(CLAMP(fails.value - reach, 0, 1), factor.high) };
}

static bool
add_trials(const hs_search_t *search, uint64_t more, hs_progress_t *progress, hs_trial_sums_t *sums,
           hs_search_result_t *test, GError **error)
{
    if (!search->sample(search->context, more, sums, progress, error)) {
        return false;
    }
    test->trials += more;
    double trials = (double) test->trials;
    test->chance = test->method.weighted ? weighted_chance(*sums, trials, test->method.factor)
                                         : hs_binomial_estimate(trials - sums->failures, trials);
    test->bounds = bounds_of(test, *sums, ALPHA);
    test->met = test->bounds.low >= search->target;
    return true;
}

/* Takes ever more trials, until the target is met or it is plain that it will not be. */
static bool
test_level(const hs_search_t *search, uint32_t level, double spent, hs_search_result_t *test,
           GError **error)
{
    *test =
        (hs_search_result_t){ .level = level, .method = search->set_level(search->context, level) };
    hs_trial_sums_t sums = { 0 };
    double spread = sqrt(search->target / (1 - search->target));
    if (test->method.weighted) {
        /* A rare success must be met often enough for the spread to show it. */
        uint64_t pilot = (uint64_t) (PILOT_TRIALS / fmin(hazard(search->target), 1));
        if (!add_trials(search, pilot, NULL, &sums, test, error)) {
            return false;
        }
        hs_estimate_t fails = failure_chance(sums, (double) pilot);
        spread = fails.value > 0 ? fails.error * sqrt((double) pilot) / fails.value : 0;
    }
    double budget = fmax(set_budget(search, spread, test), FEWEST_TRIALS);
    double full = budget * test->method.cost;
    hs_progress_t whole =
        hs_progress_next(search->progress, full, foals_after(search, full, spent));
    /* Giving up early claims nothing, but at the top of the range it would be the answer. */
    bool top = level == search->highest;
    double needed = top ? search->target : 1 - pow(1 - search->target, 1 + test->resolution);
    for (int left = MAX_STAGES - 1; left >= 0; left--) {
        uint64_t more =
            (uint64_t) fmax(budget / pow(GROWTH, left) - (double) test->trials, FEWEST_TRIALS);
        hs_progress_t stage = hs_progress_step(&whole, (double) more / budget);
        if (!add_trials(search, more, &stage, &sums, test, error)) {
            return false;
        }
        if (test->met || bounds_of(test, sums, top ? ALPHA : 0.02).high < needed) {
            break;
        }
    }
    return true;
}

/* Kept off 0 and 1. */
static double
log_hazard(const hs_search_result_t *test)
{
    double edge = fmax(test->chance.error / 2, DBL_EPSILON);
    return log(hazard(CLAMP(test->chance.value, edge, 1 - edge)));
}

static double
miss(const hs_search_t *search, const hs_search_result_t *test)
{
    return test->trials > 0 ? fabs(log_hazard(test) - log(hazard(search->target))) : INFINITY;
}

/* Where the target should just be met, going by the nearest tests on each side. */
static double
secant(const hs_search_t *search, const hs_search_result_t *under, const hs_search_result_t *over)
{
    const hs_search_result_t *from = miss(search, under) < miss(search, over) ? under : over;
    hs_interval_t factor = from->method.factor;
    double doubt = from->method.weighted ? sqrt(factor.high / factor.low) : 1;
    double wanted = log(hazard(search->target) * (1 + 1.2 * from->resolution) * doubt);
    double slope = 1;
    if (under->trials > 0 && over->trials > 0) {
        slope = (log_hazard(over) - log_hazard(under)) / log((double) over->level / under->level);
    }
    return from->level * exp((wanted - log_hazard(from)) / fmax(slope, 0.05));
}

bool
hs_search_lowest(const hs_search_t *search, hs_search_result_t *found, GError **error)
{
    enum { SECANT_STEPS = 8 };
    hs_search_result_t under = { .level = search->lowest - 1 },
                       over = { .level = search->highest + 1 };
    double next = search->guess, spent = 0;
    for (int count = 1; count <= MAX_STEPS; count++) {
        hs_search_result_t result;
        next = CLAMP(ceil(next), under.level + 1, over.level - 1);
        if (!test_level(search, (uint32_t) next, spent, &result, error)) {
            return false;
        }
        spent += (double) result.trials * result.method.cost;
        *(result.met ? &over : &under) = result;
        /* Levels this close are not worth telling apart. */
        uint32_t step = MAX((uint32_t) (result.level * fmax(0.7 * result.resolution, 0.005)), 1);
        if (over.level - under.level <= (over.met ? step : 1)) {
            break;
        }
        if (count >= SECANT_STEPS) {
            next = over.met ? sqrt((under.level + 0.5) * over.level) - 0.5 : search->highest;
        } else if (result.met) {
            next = fmin(secant(search, &under, &over), over.level - step);
        } else {
            next = fmax(secant(search, &under, &over), under.level + step);
        }
    }
    *found = over.met ? over : under;
    return true;
}
