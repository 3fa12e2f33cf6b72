/* A look ties genes together, which the chances of single genes do not show. So the whole stable is
 * drawn, many times. */
#include "analysis/pyramid/owned.h"

#include "analysis/pyramid/couple.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { MOST_DRAWS = 2000, MOST_DRAWN = 200000, RANDOM_STREAM = 0x6f776e };
static const double VERY_LIKELY = 0.9;

static size_t
count_draws(const hs_pyramid_problem_t *problem)
{
    return MIN(MOST_DRAWS, MOST_DRAWN / problem->stable->horses->len);
}

/* Draws that all agree are taken as certain, as they are of horses whose genes are known. */
static hs_estimate_t
share_of_draws(const hs_pyramid_problem_t *problem, size_t count)
{
    return hs_posterior_drawn_share(
        problem->posterior,
        hs_summed_estimate((double) count, (double) count, (double) count_draws(problem)));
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
    return (hs_owned_t){ { best }, share_of_draws(problem, matches[best]), .is_enough = true };
}

static hs_owned_t
judge_pair(const hs_supply_t *supply, const hs_plan_horse_t *dam, const hs_plan_horse_t *sire)
{
    const hs_pyramid_problem_t *problem = supply->problem;
    hs_owned_t pair = { .breeders = { (size_t) dam->breeder, (size_t) sire->breeder } };
    g_autofree hs_horse_t *truth = g_new0(hs_horse_t, problem->stable->horses->len);
    const hs_horse_t *mare = &truth[hs_supply_place(supply, pair.breeders[0])];
    const hs_horse_t *stallion = &truth[hs_supply_place(supply, pair.breeders[1])];
    hs_random_t random = hs_random_keyed(problem->seed, RANDOM_STREAM, 0, 0);
    size_t draws = count_draws(problem), true_pairs = 0;
    g_autofree double *lost = g_new(double, draws);
    for (size_t i = 0; i < draws; i++) {
        hs_posterior_draw(problem->posterior, &random, truth);
        true_pairs += hs_couple_breeds_true(supply, mare, stallion);
        lost[i] = hs_couple_loss(problem->catalogue->genes, problem->health, mare, stallion);
    }
    pair.chance = share_of_draws(problem, true_pairs);
    pair.lost = (hs_estimate_t){ gsl_stats_mean(lost, 1, draws),
                                 gsl_stats_sd(lost, 1, draws) / sqrt((double) draws) };
    pair.is_enough = pair.chance.value >= VERY_LIKELY;
    return pair;
}

hs_owned_t
hs_owned_pair(const hs_makeups_t *makeups, const GArray *founders)
{
    hs_owned_t first = { 0 };
    bool is_first = true;
    HS_FOR_EACH (hs_plan_horse_t, mare, founders) {
        HS_FOR_EACH (hs_plan_horse_t, stallion, founders) {
            if (hs_makeup_is_stallion(makeups, mare->makeup) ||
                !hs_makeup_is_stallion(makeups, stallion->makeup)) {
                continue;
            }
            if (hs_makeups_breed_true(makeups, mare->makeup, stallion->makeup)) {
                hs_owned_t pair = judge_pair(makeups->supply, mare, stallion);
                pair.is_enough = pair.chance.value > 0;
                return pair;
            }
            first = is_first ? judge_pair(makeups->supply, mare, stallion) : first;
            is_first = false;
        }
    }
    return first;
}

hs_estimate_t
hs_owned_allele(const hs_supply_t *supply, const hs_need_t *need)
{
    const hs_pyramid_problem_t *problem = supply->problem;
    const hs_lumped_locus_t *lumped = &hs_supply_locus(supply, need->locus)->lumped;
    g_autofree hs_horse_t *truth = g_new0(hs_horse_t, problem->stable->horses->len);
    hs_random_t random = hs_random_keyed(problem->seed, RANDOM_STREAM, 0, 0);
    size_t draws = count_draws(problem), stocked = 0;
    for (size_t i = 0; i < draws; i++) {
        hs_posterior_draw(problem->posterior, &random, truth);
        bool carried = false;
        HS_FOR_EACH (size_t, place, supply->breeders) {
            hs_pair_t pair = hs_lumped_pair_of(lumped, truth[*place].pairs[lumped->gene->index]);
            carried |= hs_pair_copies(pair, lumped->class_of[need->allele]) > 0;
        }
        stocked += carried;
    }
    return share_of_draws(problem, stocked);
}
