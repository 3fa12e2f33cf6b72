/* A look ties genes together, which the chances of single genes do not show. So the whole stable is
 * drawn, many times. */
#include "analysis/pyramid/owned.h"

enum { MOST_DRAWS = 2000, MOST_DRAWN = 200000, RANDOM_STREAM = 0x6f776e };
static const double VERY_LIKELY = 0.9;

static size_t
count_draws(const hs_pyramid_problem_t *problem)
{
    return MIN(MOST_DRAWS, MOST_DRAWN / problem->stable->horses->len);
}

hs_owned_t
hs_owned_horse(const hs_supply_t *supply)
{
    const hs_pyramid_problem_t *problem = supply->problem;
    g_autofree hs_horse_t *truth = g_new0(hs_horse_t, problem->stable->horses->len);
    g_autofree size_t *matches = g_new0(size_t, supply->breeders->len + 1);
    hs_random_t random = hs_random_keyed(problem->seed, RANDOM_STREAM, 0, 0);
    size_t draws = count_draws(problem), best = 0;
    for (size_t drawn = 1; drawn <= draws; drawn++) {
        hs_posterior_draw(problem->posterior, &random, truth);
        for (size_t b = 0; b < supply->breeders->len; b++) {
            matches[b] += hs_rule_holds(problem->want->rule, &truth[hs_supply_place(supply, b)]);
            best = matches[b] > matches[best] ? b : best;
        }
        if ((double) (drawn - matches[best]) > (1 - VERY_LIKELY) * (double) draws) {
            return (hs_owned_t){ 0 };
        }
    }
    return (hs_owned_t){ { best }, (double) matches[best] / (double) draws };
}

static double
chance_to_breed_true(const hs_makeups_t *makeups, const size_t breeders[2])
{
    const hs_pyramid_problem_t *problem = makeups->supply->problem;
    g_autofree hs_horse_t *truth = g_new0(hs_horse_t, problem->stable->horses->len);
    const hs_horse_t *mare = &truth[hs_supply_place(makeups->supply, breeders[0])];
    const hs_horse_t *stallion = &truth[hs_supply_place(makeups->supply, breeders[1])];
    hs_random_t random = hs_random_keyed(problem->seed, RANDOM_STREAM, 0, 0);
    size_t draws = count_draws(problem), true_pairs = 0;
    for (size_t i = 0; i < draws; i++) {
        hs_posterior_draw(problem->posterior, &random, truth);
        hs_makeup_t dam = 0, sire = 0;
        true_pairs += hs_makeup_of(makeups, mare, &dam) && hs_makeup_of(makeups, stallion, &sire) &&
                      hs_makeups_breed_true(makeups, dam, sire);
    }
    return (double) true_pairs / (double) draws;
}

hs_owned_t
hs_owned_pair(const hs_makeups_t *makeups, const GArray *founders)
{
    HS_FOR_EACH (hs_plan_horse_t, mare, founders) {
        HS_FOR_EACH (hs_plan_horse_t, stallion, founders) {
            if (!hs_makeup_is_stallion(makeups, mare->makeup) &&
                hs_makeup_is_stallion(makeups, stallion->makeup) &&
                hs_makeups_breed_true(makeups, mare->makeup, stallion->makeup)) {
                hs_owned_t pair = { .breeders = { (size_t) mare->breeder,
                                                  (size_t) stallion->breeder } };
                pair.chance = chance_to_breed_true(makeups, pair.breeders);
                return pair;
            }
        }
    }
    return (hs_owned_t){ 0 };
}
