/* Exact tests of whether a gene's copies are paired at random. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "analysis/stats/distribution.h"

enum { HS_HWE_MAX_STEPS = 10000000, HS_HWE_MAX_DRAWS = 20000 };

typedef struct {
    size_t num_alleles;
    const uint64_t *pairs; /* horses by hs_pair(a, b); of an X-linked gene, the mares */
    /* Of an X-linked gene, the stallions by allele, whose frequencies must then match the mares'
     * (Graffelman and Weir 2016). Otherwise NULL. */
    const uint64_t *stallions;
} hs_pair_sample_t;

typedef struct {
    double log_p; /* all tables with these allele counts that are no more likely */
    /* Less half the chance of the observed table; with two autosomal alleles, of its ties too. */
    double mid_p;
    double log_observed;
    /* So few heterozygotes, and so many. NaN but for two autosomal alleles. */
    double p_deficit, p_excess;
    bool sampled;
} hs_hwe_t;

/* Two autosomal alleles are tested exactly at any size. Other tables are if that takes at most
 * `max_steps`, and are otherwise compared with random tables drawn from `seed`. */
hs_hwe_t hs_hardy_weinberg(const hs_pair_sample_t *genotypes, uint64_t max_steps, uint64_t seed);
