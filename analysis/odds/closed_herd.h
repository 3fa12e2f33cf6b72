/* A closed herd of steady size that mates at random, and what may be asked of its drift. */
#pragma once

#include "analysis/odds/odds.h"
#include "sim/scenario/scenario.h"

typedef struct {
    uint64_t mares, stallions;
} hs_closed_herd_t;

static inline uint64_t
hs_closed_herd_horses(hs_closed_herd_t herd, bool stallions)
{
    return stallions ? herd.stallions : herd.mares;
}

static inline uint64_t
hs_census_size(hs_closed_herd_t herd)
{
    return herd.mares + herd.stallions;
}

/* The number of horses of an ideal herd that drifts as fast. */
static inline double
hs_effective_size(hs_closed_herd_t herd)
{
    return 4 * (double) herd.mares * (double) herd.stallions / (double) hs_census_size(herd);
}

/* Copies the pool. It records only the founders and the last generation. */
hs_scenario_t *hs_closed_herd_scenario(hs_closed_herd_t herd, const hs_catalogue_t *catalogue,
                                       const hs_pool_t *pool, uint32_t generations,
                                       uint64_t replicates);

/* Gives a scenario of one such herd that `survival`, which it borrows, and a trait for each entry.
 */
void hs_closed_herd_set_survival(hs_scenario_t *scenario, const GArray *survival);
/* About how many foals it breeds for each horse that it holds. */
double hs_closed_herd_tries(const hs_scenario_t *scenario);

/* A kind of horse to look for. Both answers are of the herds that are still living. */
typedef struct {
    const hs_rule_t *rule, *given; /* `given` may be NULL */
    hs_chance_t share;             /* of their horses that match `given` */
    hs_chance_t absent;            /* the share of herds in which no horse matches both */
    double seen;                   /* the drawn horses that matched; 0 if none were drawn */
} hs_trait_odds_t;

/* Questions about one generation of such herds. */
typedef struct {
    hs_closed_herd_t herd;
    uint64_t generation;
    hs_trait_odds_t *traits;
    size_t num_traits;
    hs_progress_t *progress; /* drawing herds fills what is left of it */
    const GArray *survival;  /* or NULL */
    /* The rest is filled in, as are the traits' answers. */
    hs_chance_t living; /* the share of herds that have not died out */
    uint64_t herds;     /* that were drawn; 0 if none had to be */
} hs_drift_t;

/* Sums over herds whose horses are independent, once their parents are known. */
typedef struct {
    double matching, given, absent;
} hs_trait_sum_t;

/* Adds a herd in which a horse of each sex matches both rules, and `given`, with these chances. */
void hs_trait_sum_add(hs_trait_sum_t *self, hs_closed_herd_t herd, double weight,
                      const double matching[2], const double given[2]);
/* Sets its answers. `weight` is that of all the herds. */
void hs_trait_set_odds(hs_trait_odds_t *self, hs_trait_sum_t sum, double weight);
