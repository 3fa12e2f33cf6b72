/* Foals of one mating, simulated with a fixed seed, for eyes that hang on the parents' own values.
 * Each foal has a fresh draw of all that is not known of its parents. */
#pragma once

#include "analysis/cross/parents.h"

enum { HS_MOST_PAIRS = HS_MAX_ALLELES * (HS_MAX_ALLELES + 1) / 2 };

/* Counts of living foals. */
typedef struct {
    double foals, wanted;
    double eyes[HS_NUM_EYE_LOCI][HS_MOST_PAIRS]; /* by pair */
} hs_foal_sample_t;

/* Gives fewer than `foals` where most are lost, or a parent has eyes that few rolls give. `wanted`
 * may be NULL. Some foal must live. Free with g_free. */
hs_foal_sample_t *hs_sample_foals(const hs_mating_t *mating, const hs_rule_t *wanted, size_t foals);
