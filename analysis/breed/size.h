/* The first foals that are off-size: of a size class that no founder has and, where `stats` sets
 * the founders' sizes, outside those too. Sizes are the size gene's alone, as in `stats`. */
#pragma once

#include "analysis/breed/assessment.h"

/* Off-size foals of one class. */
typedef struct {
    const hs_feature_shares_t *shift;
    hs_chance_t share;
    hs_range_t sizes; /* not given for dwarfs, or where a pool names the size gene */
} hs_off_size_t;

/* The sizes of all strains' founders; not given if a pool names the size gene. */
hs_range_t hs_founders_sizes(const hs_pool_t *pool, const hs_gene_t *size_gene);

/* Fills the assessment's `off_size` and `off_sizes`, given its `sizes`. */
void hs_find_off_sizes(hs_assessment_t *assessment);
