#include "analysis/stats/chain.h"

#include <glib.h>
#include <math.h>

#include "core/random.h"

/* The walk multiplies plain chances, and needs room below the observed one. */
#define LOWEST_LOG_CHANCE (-650.0)
#define NEGLIGIBLE 1e-15
/* Sampling stops at this many extreme tables (Besag and Clifford 1991): p is then known to 2%. */
enum { ENOUGH_HITS = 2500 };

typedef struct {
    const hs_chain_t *chain;
    double chance_limit, distance_limit; /* where tables become as extreme as the observed one */
    uint64_t steps_left;
    long double p;
} walk_t;

static void
take_back(const hs_chain_t *self, const int64_t *counts)
{
    for (size_t link = self->num_links; link-- > 0;) {
        self->settle(self->state, link, counts[link], -1);
    }
}

static double
measure_observed(const hs_chain_t *self, double *distance)
{
    double log_chance = 0;
    *distance = 0;
    for (size_t link = 0; link < self->num_links; link++) {
        hs_distribution_t distribution = self->distribution(self->state, link);
        log_chance += hs_dist_log_chance(&distribution, self->observed[link]);
        if (self->distance != NULL) {
            *distance += self->distance(self->state, link, self->observed[link]);
        }
        self->settle(self->state, link, self->observed[link], 1);
    }
    take_back(self, self->observed);
    return log_chance;
}

double
hs_chain_log_observed(const hs_chain_t *self)
{
    double distance;
    return measure_observed(self, &distance);
}

static void walk_link(walk_t *walk, size_t link, double chance, double distance);

/* Later links only make a table more extreme, so a count that is extreme already stands for every
 * table that starts with it. */
static void
walk_side(walk_t *walk, size_t link, const hs_distribution_t *distribution, int64_t count, int step,
          double chance, double distance)
{
    const hs_chain_t *chain = walk->chain;
    double negligible = NEGLIGIBLE * (double) walk->p;
    double sum = 0;
    for (; chance > negligible + NEGLIGIBLE * sum && walk->steps_left > 0; count += step) {
        walk->steps_left--;
        double reached = distance;
        if (chain->distance != NULL) {
            reached += chain->distance(chain->state, link, count);
        }
        if (chance <= walk->chance_limit || reached >= walk->distance_limit) {
            sum += chance;
        } else if (link + 1 < chain->num_links) {
            chain->settle(chain->state, link, count, 1);
            walk_link(walk, link + 1, chance, reached);
            chain->settle(chain->state, link, count, -1);
        }
        chance *= hs_dist_step(distribution, count, step);
    }
    walk->p += sum;
}

static void
walk_link(walk_t *walk, size_t link, double chance, double distance)
{
    hs_distribution_t distribution = walk->chain->distribution(walk->chain->state, link);
    if (distribution.low < distribution.high) {
        chance *= hs_dist_peak(&distribution);
    }
    walk_side(walk, link, &distribution, distribution.mode, 1, chance, distance);
    if (distribution.low < distribution.mode) {
        walk_side(walk, link, &distribution, distribution.mode - 1, -1,
                  chance * hs_dist_step(&distribution, distribution.mode, -1), distance);
    }
}

bool
hs_chain_exact(const hs_chain_t *self, uint64_t max_steps, double *p)
{
    double distance;
    double log_observed = measure_observed(self, &distance);
    if (self->num_links == 0) {
        *p = 1;
        return true;
    }
    if (log_observed < LOWEST_LOG_CHANCE) {
        return false;
    }
    walk_t walk = { .chain = self, .distance_limit = INFINITY, .steps_left = max_steps };
    if (self->distance != NULL) {
        walk.distance_limit = distance - HS_TIE_SLACK * fmax(distance, 1e-3);
    } else {
        walk.chance_limit = exp(log_observed + HS_TIE_SLACK);
    }
    walk_link(&walk, 0, 1, 0);
    *p = fmin((double) walk.p, 1);
    return walk.steps_left > 0;
}

static double
draw_log_chance(const hs_chain_t *self, hs_random_t *random, int64_t *counts)
{
    double log_chance = 0;
    for (size_t link = 0; link < self->num_links; link++) {
        hs_distribution_t distribution = self->distribution(self->state, link);
        counts[link] = distribution.low;
        if (distribution.low < distribution.high) {
            double chance;
            counts[link] = hs_dist_draw(&distribution, hs_random_uniform(random), &chance);
            log_chance += log(chance);
        }
        self->settle(self->state, link, counts[link], 1);
    }
    take_back(self, counts);
    return log_chance;
}

double
hs_chain_sample(const hs_chain_t *self, uint64_t max_draws, uint64_t seed)
{
    double log_limit = hs_chain_log_observed(self) + HS_TIE_SLACK;
    g_autofree int64_t *counts = g_new0(int64_t, self->num_links + 1);
    hs_random_t random = hs_random_keyed(seed, 0, 0, 0);
    uint64_t hits = 0;
    for (uint64_t draws = 1; draws <= max_draws; draws++) {
        hits += draw_log_chance(self, &random, counts) <= log_limit;
        if (hits == ENOUGH_HITS) {
            return (double) hits / (double) draws;
        }
    }
    return (double) (hits + 1) / (double) (max_draws + 1);
}
