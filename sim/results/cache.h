/* Single numbers of a results file, which of a long run are read a block at a time. */
#pragma once

#include "sim/results/results.h"

/* An item of a dataset by herd and generation, or NaN if the dataset is absent. */
double hs_results_number(hs_results_t *self, size_t point, hs_dataset_t dataset, size_t herd,
                         size_t record, size_t label);
