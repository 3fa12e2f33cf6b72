/* Listed founders that each replicate draws anew, from the horses that they may be. */
#pragma once

#include "sim/scenario/read_founders.h"

/* Gives each its pool: from its breed, or else from `pool`, or for NULL from the wild. */
bool hs_fit_partly_known(hs_reader_t *self, hs_herd_t *herd, const hs_pool_t *pool, GError **error);

/* They are drawn each by itself, which would be wrong for relatives. */
bool hs_check_partly_known_unrelated(const hs_scenario_t *scenario, GError **error);
