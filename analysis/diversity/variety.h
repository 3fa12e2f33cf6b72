/* The variety of one gene within a herd, on average over a run's living replicates. */
#pragma once

#include "analysis/diversity/stored.h"
#include "core/text/estimate.h"

/* As hs_diversity_t. The values cover every replicate, and their errors go by the spread among the
 * stored ones. The sums over all replicates do not tell mares from stallions, so an X-linked gene's
 * `fis` is that of the stored ones, and its `expected` too where sex is left to chance. */
typedef struct {
    hs_estimate_t observed, expected, fis, alleles;
} hs_variety_t;

/* In the herd of the view of `stored`. */
hs_variety_t hs_variety(hs_stored_t *stored, size_t record, size_t gene);

/* These read no stored replicate. The parts are those of `fis`, for a gene not on the X. */
double hs_observed_variety(const hs_stored_t *stored, size_t record, size_t gene);
double hs_expected_variety(const hs_stored_t *stored, size_t record, size_t gene);
hs_fst_parts_t hs_average_parts(const hs_stored_t *stored, size_t record, size_t gene);
