#include "analysis/odds/closed_herd.h"

#include "sim/run/pilot.h"

#include <math.h>

hs_scenario_t *
hs_closed_herd_scenario(hs_closed_herd_t herd, const hs_catalogue_t *catalogue,
                        const hs_pool_t *pool, uint32_t generations, uint64_t replicates)
{
    hs_scenario_t *scenario = hs_scenario_of_pool(catalogue, pool, (uint32_t) hs_census_size(herd),
                                                  generations, replicates);
    GArray *regimes = hs_scenario_herd(scenario, 0)->regimes;
    for (size_t i = 0; i < regimes->len; i++) {
        g_array_index(regimes, hs_regime_t, i).stallions = (uint32_t) herd.stallions;
    }
    scenario->record_every = MAX(generations, 1);
    return scenario;
}

void
hs_closed_herd_set_survival(hs_scenario_t *scenario, const GArray *survival)
{
    g_array_index(hs_scenario_herd(scenario, 0)->regimes, hs_regime_t, 1).survival = survival;
    /* The engine overwrites eyes only for a scenario that asks about them. */
    for (size_t i = 0; i < hs_survival_count(survival); i++) {
        const hs_selector_t *selector = hs_survival_at(survival, i)->selector;
        hs_scenario_add_trait(scenario, selector->text, selector->rule);
    }
}

double
hs_closed_herd_tries(const hs_scenario_t *scenario)
{
    g_autoptr(hs_memo_t) memo = hs_memo_new();
    g_autoptr(GArray) retries = hs_pilot(scenario, memo);
    return 1 + hs_total_retries(retries, scenario->generations) / hs_scenario_horses(scenario);
}

void
hs_trait_sum_add(hs_trait_sum_t *self, hs_closed_herd_t herd, double weight,
                 const double matching[2], const double given[2])
{
    double absent = weight;
    for (int sex = 0; sex < 2; sex++) {
        double horses = (double) hs_closed_herd_horses(herd, sex);
        self->matching += weight * horses * matching[sex];
        self->given += weight * horses * given[sex];
        absent *= pow(fmax(1 - matching[sex], 0), horses);
    }
    self->absent += absent;
}

void
hs_trait_set_odds(hs_trait_odds_t *self, hs_trait_sum_t sum, double weight)
{
    self->share = hs_exact_chance(sum.matching / sum.given);
    self->absent = hs_exact_chance(sum.absent / weight);
}
