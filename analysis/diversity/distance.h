/* How far a run's herds have drifted apart, gene by gene. */
#pragma once

#include "analysis/diversity/stored.h"
#include "core/text/estimate.h"

typedef struct {
    hs_estimate_t fst, fis;
    uint64_t replicates; /* that were looked at for `fst`; `fis` always has the stored ones */
} hs_distance_t;

/* `stored` holds every herd. `two` names two of them, or is NULL for all. The result has an entry
 * for each gene of `stored`, and then one over all but the X-linked. Free it with g_free. */
hs_distance_t *hs_distances(hs_stored_t *stored, size_t record, const size_t *two);
