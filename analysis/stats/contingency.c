#include "analysis/stats/contingency.h"

#include <glib.h>
#include <math.h>

/* The enumeration multiplies plain chances, and needs room below the observed one. */
#define LOWEST_LOG_CHANCE (-650.0)
#define NEGLIGIBLE 1e-15
/* Sampling stops at this many extreme tables (Besag and Clifford 1991): p is then known to 2%. */
enum { ENOUGH_HITS = 2500 };

typedef struct {
    const hs_contingency_t *table;
    double chance_limit; /* where tables become as extreme as the observed one */
    uint64_t steps_left;
    long double p;
} enumeration_t;

static void
unfix_all(const hs_contingency_t *self, const int64_t *counts)
{
    for (size_t cell = self->num_cells; cell-- > 0;) {
        self->fix(self->state, cell, counts[cell], -1);
    }
}

double
hs_contingency_log_observed(const hs_contingency_t *self)
{
    double log_chance = 0;
    for (size_t cell = 0; cell < self->num_cells; cell++) {
        hs_distribution_t distribution = self->distribution(self->state, cell);
        log_chance += hs_dist_log_chance(&distribution, self->observed[cell]);
        self->fix(self->state, cell, self->observed[cell], 1);
    }
    unfix_all(self, self->observed);
    return log_chance;
}

static void enumerate_cell(enumeration_t *walk, size_t cell, double chance);

/* Later cells only make a table less likely, so a count that is extreme already stands for every
 * table that starts with it. */
static void
enumerate_side(enumeration_t *walk, size_t cell, const hs_distribution_t *distribution,
               int64_t count, int step, double chance)
{
    const hs_contingency_t *table = walk->table;
    double negligible = NEGLIGIBLE * (double) walk->p;
    double sum = 0;
    for (; chance > negligible + NEGLIGIBLE * sum && walk->steps_left > 0; count += step) {
        walk->steps_left--;
        if (chance <= walk->chance_limit) {
            sum += chance;
        } else if (cell + 1 < table->num_cells) {
            table->fix(table->state, cell, count, 1);
            enumerate_cell(walk, cell + 1, chance);
            table->fix(table->state, cell, count, -1);
        }
        chance *= hs_dist_step(distribution, count, step);
    }
    walk->p += sum;
}

static void
enumerate_cell(enumeration_t *walk, size_t cell, double chance)
{
    hs_distribution_t distribution = walk->table->distribution(walk->table->state, cell);
    if (distribution.low < distribution.high) {
        chance *= hs_dist_peak(&distribution);
    }
    enumerate_side(walk, cell, &distribution, distribution.mode, 1, chance);
    if (distribution.low < distribution.mode) {
        enumerate_side(walk, cell, &distribution, distribution.mode - 1, -1,
                       chance * hs_dist_step(&distribution, distribution.mode, -1));
    }
}

double
hs_contingency_exact(const hs_contingency_t *self, uint64_t max_steps)
{
    if (self->num_cells == 0) {
        return 1;
    }
    double log_observed = hs_contingency_log_observed(self);
    if (log_observed < LOWEST_LOG_CHANCE) {
        return NAN;
    }
    enumeration_t walk = { self, exp(log_observed + HS_TIE_SLACK), max_steps, 0 };
    enumerate_cell(&walk, 0, 1);
    return walk.steps_left > 0 ? fmin((double) walk.p, 1) : NAN;
}

static double
draw_log_chance(const hs_contingency_t *self, hs_random_t *random, int64_t *counts)
{
    double log_chance = 0;
    for (size_t cell = 0; cell < self->num_cells; cell++) {
        hs_distribution_t distribution = self->distribution(self->state, cell);
        counts[cell] = distribution.low;
        if (distribution.low < distribution.high) {
            double chance;
            counts[cell] = hs_dist_draw(&distribution, hs_random_uniform(random), &chance);
            log_chance += log(chance);
        }
        self->fix(self->state, cell, counts[cell], 1);
    }
    unfix_all(self, counts);
    return log_chance;
}

double
hs_contingency_sample(const hs_contingency_t *self, uint64_t max_draws, uint64_t seed)
{
    double log_limit = hs_contingency_log_observed(self) + HS_TIE_SLACK;
    g_autofree int64_t *counts = g_new0(int64_t, self->num_cells + 1);
    hs_random_t random = hs_random_keyed(seed, 0, 0, 0);
    uint64_t hits = 0;
    for (uint64_t draws = 1; draws <= max_draws; draws++) {
        hits += self->draw != NULL ? self->draw(self->state, &random) <= HS_TIE_SLACK
                                   : draw_log_chance(self, &random, counts) <= log_limit;
        if (hits == ENOUGH_HITS) {
            return (double) hits / (double) draws;
        }
    }
    return (double) (hits + 1) / (double) (max_draws + 1);
}
