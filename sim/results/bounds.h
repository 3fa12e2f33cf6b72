/* What a scenario allows a set's numbers to be: a last defence for a file without a checksum. */
#pragma once

#include "sim/results/schema.h"

bool hs_numbers_can_be(hs_dataset_t set, const double *numbers, size_t count,
                       const hs_scenario_t *scenario);
