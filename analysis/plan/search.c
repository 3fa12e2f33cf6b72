#include "analysis/plan/search.h"

#include <math.h>

enum { MAX_PROBES = 25, MAX_LOOKS = 4, GROWTH = 4, FEWEST_TRIALS = 50 };

/* Split in advance among all the looks that a search may take. So whichever of them it picks as
 * its answer, and however it came to it, that bound holds. */
static const double ALPHA = 2 * HS_SEARCH_RISK / (MAX_PROBES * MAX_LOOKS);
static const double REACH = 4.3; /* of such a bound, in standard errors */

/* The share by which the answer may overshoot: FINE while a probe takes under CHEAP foals. */
static const double FINE = 0.01, COARSE = 0.07, CHEAP = 6e7;

/* If each founder had its own small chance of leaving a copy, this would be in proportion to the
 * size of the herd. */
static double
hazard(double chance)
{
    return -log1p(-chance);
}

typedef struct {
    uint64_t trials; /* the most to spend */
    double slack;    /* the share of the target's hazard that they cannot tell apart */
} effort_t;

static effort_t
effort_at(const hs_search_t *dial, double target, uint32_t setting)
{
    double spread = REACH * sqrt(target / (1 - target)) / hazard(target);
    double slack = spread / sqrt(CHEAP / dial->cost(dial->context, setting));
    slack = CLAMP(slack, FINE, COARSE);
    /* At the top of the dial there is no next setting to fall back on. */
    double care = setting == dial->highest ? GROWTH : 1;
    return (effort_t){ (uint64_t) ceil(care * pow(spread / slack, 2)), slack };
}

/* The foals expected after a probe of `full` foals, when `spent` came before it. A search takes
 * about as many as three full probes, and may always need one more. */
static double
foals_after(const hs_search_t *dial, double full, double spent)
{
    const double usual_probes = 3, fewest_left = 0.6;
    return full * (fmax(usual_probes - 1 - spent / full, fewest_left) +
                   usual_probes * dial->searches_after);
}

/* Takes ever more trials, until the target is met or it is plain that it will not be. */
static bool
probe(const hs_search_t *dial, double target, uint32_t setting, double spent,
      hs_search_result_t *result, GError **error)
{
    effort_t effort = effort_at(dial, target, setting);
    double full = (double) effort.trials * dial->cost(dial->context, setting);
    hs_progress_t whole = hs_progress_next(dial->progress, full, foals_after(dial, full, spent));
    /* Giving up early claims nothing, but at the top of the dial it would be the answer. */
    double needed = setting == dial->highest ? target : 1 - pow(1 - target, 1 + effort.slack);
    uint64_t successes = 0;
    *result = (hs_search_result_t){ .setting = setting };
    for (int left = MAX_LOOKS - 1; left >= 0; left--) {
        uint64_t trials = MAX((uint64_t) ((double) effort.trials / pow(GROWTH, left)),
                              result->trials + FEWEST_TRIALS);
        uint64_t more = trials - result->trials;
        hs_progress_t look = hs_progress_step(&whole, (double) more / (double) effort.trials);
        if (!dial->sample(dial->context, setting, more, &successes, &look, error)) {
            return false;
        }
        result->trials = trials;
        result->chance = (double) successes / (double) trials;
        result->bounds = hs_clopper_pearson((double) successes, (double) trials, ALPHA);
        result->met = result->bounds.low >= target;
        double hope = setting == dial->highest
                          ? result->bounds.high
                          : hs_clopper_pearson((double) successes, (double) trials, 0.02).high;
        if (result->met || hope < needed) {
            break;
        }
    }
    return true;
}

static double
log_hazard(const hs_search_result_t *probe)
{
    double trials = (double) probe->trials;
    return log(hazard((probe->chance * trials + 0.5) / (trials + 1)));
}

/* Where the target should just be met, going by the nearest probes on each side. */
static double
aim(const hs_search_t *dial, double target, const hs_search_result_t *under,
    const hs_search_result_t *over)
{
    const hs_search_result_t *from = under->trials > over->trials ? under : over;
    double wanted = log(hazard(target) * (1 + 1.2 * effort_at(dial, target, from->setting).slack));
    double slope = 1;
    if (under->trials > 0 && over->trials > 0) {
        slope =
            (log_hazard(over) - log_hazard(under)) / log((double) over->setting / under->setting);
    }
    return from->setting * exp((wanted - log_hazard(from)) / fmax(slope, 0.05));
}

/* Settings this close are not worth telling apart. */
static uint32_t
stride(const hs_search_t *dial, double target, uint32_t setting)
{
    return MAX((uint32_t) (setting * effort_at(dial, target, setting).slack * 0.7), 1);
}

bool
hs_search_lowest(const hs_search_t *dial, double target, hs_search_result_t *found, GError **error)
{
    enum { AIMED_PROBES = 8 };
    hs_search_result_t under = { .setting = dial->lowest - 1 },
                       over = { .setting = dial->highest + 1 };
    double next = dial->guess, spent = 0;
    for (int count = 1; count <= MAX_PROBES; count++) {
        hs_search_result_t result;
        next = CLAMP(ceil(next), under.setting + 1, over.setting - 1);
        if (!probe(dial, target, (uint32_t) next, spent, &result, error)) {
            return false;
        }
        spent += (double) result.trials * dial->cost(dial->context, result.setting);
        *(result.met ? &over : &under) = result;
        uint32_t step = stride(dial, target, result.setting);
        if (over.setting - under.setting <= (over.met ? step : 1)) {
            break;
        }
        if (count >= AIMED_PROBES) {
            next = over.met ? sqrt((under.setting + 0.5) * over.setting) - 0.5 : dial->highest;
        } else if (result.met) {
            next = fmin(aim(dial, target, &under, &over), over.setting - step);
        } else {
            next = fmax(aim(dial, target, &under, &over), under.setting + step);
        }
    }
    *found = over.met ? over : under;
    return true;
}
