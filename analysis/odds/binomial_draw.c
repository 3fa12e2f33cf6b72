#include "analysis/odds/binomial_draw.h"

#include <glib.h>
#include <gsl/gsl_pow_int.h>
#include <math.h>

/* The chance of count + 1 over that of count. */
static double
next_ratio(double trials, double odds, double count)
{
    return odds * (trials - count) / (count + 1);
}

static uint64_t
invert_from_zero(hs_random_t *random, uint32_t trials, double chance)
{
    double odds = chance / (1 - chance), mass = gsl_pow_uint(1 - chance, trials);
    double left = hs_random_uniform(random);
    uint32_t count = 0;
    /* Rounding can leave the masses just short of 1. */
    for (; left >= mass && count < trials && mass > 0x1p-53; count++) {
        left -= mass;
        mass *= next_ratio(trials, odds, count);
    }
    return count;
}

/* Rejection under a staircase that halves with each step from the mode. The chances fall by more
 * than half within the first step, and being log-concave, by more within each later one. */
static uint64_t
reject_around_mode(hs_random_t *random, uint32_t trials, double chance)
{
    double odds = chance / (1 - chance), mode = floor((trials + 1.0) * chance);
    uint64_t width = (uint64_t) (1.2 * sqrt(trials * chance * (1 - chance))) + 2;
    for (;;) {
        uint64_t word = hs_random_word(random);
        bool above = word >> 63;
        int step = __builtin_ctzll(word | 1ULL << 62);
        uint64_t away = (uint64_t) step * width + hs_random_below(random, width) + !above;
        double height = (double) (1ULL << step), bar = hs_random_uniform(random), count = mode;
        for (; away > 0 && height > bar; away--) {
            height *= above ? next_ratio(trials, odds, count)
                            : next_ratio(trials, 1 / odds, trials - count);
            count += above ? 1 : -1;
        }
        if (height > bar) {
            return (uint64_t) count;
        }
    }
}

uint64_t
hs_draw_binomial(hs_random_t *random, uint32_t trials, double chance)
{
    /* Past about 36, the chance of none would look like rounding. */
    const double small_mean = 24;
    if (chance > 0.5) {
        return trials - hs_draw_binomial(random, trials, 1 - chance);
    }
    return !(chance > 0)                  ? 0
           : trials * chance < small_mean ? invert_from_zero(random, trials, chance)
                                          : reject_around_mode(random, trials, chance);
}
