/* What a herd's founders are, on average. */
#pragma once

#include "sim/scenario/scenario.h"

/* For a herd with a pool and no catch: the pool of its founders of that sex, each taken alone, and
 * their mean number. Where they come in packs this is not the wild's own pool: bands differ in
 * their sexes, and a small herd has more than its share of loners, as it may fill up within a pack.
 */
hs_pool_t *hs_founder_pool(const hs_herd_t *herd, bool stallion, double *count);
