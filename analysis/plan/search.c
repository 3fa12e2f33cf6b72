#include "analysis/plan/search.h"

#include <math.h>

enum { MAX_STEPS = 25, MAX_STAGES = 4, GROWTH = 4, FEWEST_TRIALS = 50 };

/* Bonferroni: split in advance among all the tests that a search may take. So whichever of them it
 * picks as its answer, and however it came to it, that bound holds. */
static const double ALPHA = 2 * HS_SEARCH_RISK / (MAX_STEPS * MAX_STAGES);
static const double Z_SCORE = 4.3; /* of such a bound, in standard errors */

/* The share by which the answer may overshoot: FINE while a test takes under CHEAP foals. */
static const double FINE = 0.01, COARSE = 0.07, CHEAP = 6e7;

static double
cost(const hs_search_t *search, uint32_t level)
{
    return search->foals + search->foals_per_level * level;
}

/* If each founder had its own small chance of leaving a copy, this would be in proportion to the
 * size of the herd. */
static double
hazard(double chance)
{
    return -log1p(-chance);
}

typedef struct {
    uint64_t trials;   /* the most to spend */
    double resolution; /* the share of the target's hazard that they cannot tell apart */
} budget_t;

static budget_t
budget_at(const hs_search_t *search, uint32_t level)
{
    double target = search->target;
    double spread = Z_SCORE * sqrt(target / (1 - target)) / hazard(target);
    double resolution = spread / sqrt(CHEAP / cost(search, level));
    resolution = CLAMP(resolution, FINE, COARSE);
    /* At the top of the range there is no next level to fall back on. */
    double factor = level == search->highest ? GROWTH : 1;
    return (budget_t){ (uint64_t) ceil(factor * pow(spread / resolution, 2)), resolution };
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

/* Takes ever more trials, until the target is met or it is plain that it will not be. */
static bool
test_level(const hs_search_t *search, uint32_t level, double spent, hs_search_result_t *result,
           GError **error)
{
    budget_t budget = budget_at(search, level);
    double full = (double) budget.trials * cost(search, level);
    hs_progress_t whole =
        hs_progress_next(search->progress, full, foals_after(search, full, spent));
    /* Giving up early claims nothing, but at the top of the range it would be the answer. */
    double needed = level == search->highest ? search->target
                                             : 1 - pow(1 - search->target, 1 + budget.resolution);
    uint64_t successes = 0;
    *result = (hs_search_result_t){ .level = level };
    for (int left = MAX_STAGES - 1; left >= 0; left--) {
        uint64_t trials = MAX((uint64_t) ((double) budget.trials / pow(GROWTH, left)),
                              result->trials + FEWEST_TRIALS);
        uint64_t more = trials - result->trials;
        hs_progress_t stage = hs_progress_step(&whole, (double) more / (double) budget.trials);
        if (!search->sample(search->context, level, more, &successes, &stage, error)) {
            return false;
        }
        result->trials = trials;
        result->chance = (double) successes / (double) trials;
        result->bounds = hs_clopper_pearson((double) successes, (double) trials, ALPHA);
        result->met = result->bounds.low >= search->target;
        double upper = level == search->highest
                           ? result->bounds.high
                           : hs_clopper_pearson((double) successes, (double) trials, 0.02).high;
        if (result->met || upper < needed) {
            break;
        }
    }
    return true;
}

static double
log_hazard(const hs_search_result_t *test)
{
    double trials = (double) test->trials;
    return log(hazard((test->chance * trials + 0.5) / (trials + 1)));
}

/* Where the target should just be met, going by the nearest tests on each side. */
static double
secant(const hs_search_t *search, const hs_search_result_t *under, const hs_search_result_t *over)
{
    const hs_search_result_t *from = under->trials > over->trials ? under : over;
    double wanted =
        log(hazard(search->target) * (1 + 1.2 * budget_at(search, from->level).resolution));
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
        spent += (double) result.trials * cost(search, result.level);
        *(result.met ? &over : &under) = result;
        /* Levels this close are not worth telling apart. */
        uint32_t step =
            MAX((uint32_t) (result.level * budget_at(search, result.level).resolution * 0.7), 1);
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
