#include "sim/results/bounds.h"

static bool
is_between(hs_dataset_t set, hs_dataset_t first, hs_dataset_t last)
{
    return set >= first && set <= last;
}

static double
highest(hs_dataset_t set, const hs_scenario_t *scenario)
{
    double size = 0;
    for (size_t h = 0; h < scenario->num_herds; h++) {
        size = MAX(size, hs_herd_capacity(hs_scenario_herd(scenario, h)));
    }
    if (is_between(set, HS_DATA_TIMELINE, HS_DATA_FST - 1)) {
        set = hs_timeline_datasets[set - HS_DATA_TIMELINE];
    }
    if (set == HS_AXIS_GENERATION || set == HS_AXIS_TIMELINE || set == HS_AXIS_GOAL_GENERATION ||
        set == HS_AXIS_PEDIGREE_GENERATION) {
        return scenario->generations;
    }
    if (is_between(set, HS_DATA_FREQUENCY, HS_DATA_LOST - 1) || set == HS_DATA_NUMBER_IN_BAND) {
        return 1 + 1e-6;
    }
    if (is_between(set, HS_DATA_LOST, HS_DATA_GAVE_UP) ||
        is_between(set, HS_DATA_GOAL_BY_GENERATION, HS_DATA_GOAL_BY_FOALS)) {
        return (double) scenario->replicates;
    }
    if (is_between(set, HS_DATA_TOTAL_HORSES, HS_DATA_TOTAL_STALLIONS)) {
        return size * (double) scenario->replicates;
    }
    if (is_between(set, HS_DATA_COUNT, HS_DATA_STALLIONS)) {
        return set == HS_DATA_COUNT + HS_ALLELES ? 2 * size : size;
    }
    return hs_datasets[set].item == HS_UNSIGNED ? 0x1p63 : INFINITY;
}

bool
hs_numbers_can_be(hs_dataset_t set, const double *numbers, size_t count,
                  const hs_scenario_t *scenario)
{
    double most = highest(set, scenario);
    double least = isinf(most) ? -INFINITY : 0;
    bool may_be_nan = hs_datasets[set].item == HS_REAL;
    for (size_t i = 0; i < count; i++) {
        bool rises = set >= HS_NUM_AXES || i == 0 || numbers[i] > numbers[i - 1];
        if (isnan(numbers[i]) ? !may_be_nan : !rises || numbers[i] < least || numbers[i] > most) {
            return false;
        }
    }
    return true;
}
