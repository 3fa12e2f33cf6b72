/* A table of counts as a chain of single counts, each with a distribution that depends on those
 * before it. The exact tests of tables walk such a chain, or sample it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "analysis/stats/distribution.h"

typedef struct {
    size_t num_links;
    const int64_t *observed; /* by link */
    void *state;
    hs_distribution_t (*distribution)(const void *state, size_t link);
    /* Fixes the link's count if `sign` is 1, and takes that back if it is -1. */
    void (*settle)(void *state, size_t link, int64_t count, int sign);
    /* What the count adds to the table's distance from expectation: never negative, and least at
     * the distribution's mean. If this is NULL, the less likely table is the more extreme. */
    double (*distance)(const void *state, size_t link, int64_t count);
} hs_chain_t;

/* The log of the observed table's chance. */
double hs_chain_log_observed(const hs_chain_t *self);

/* The chance of all tables as extreme as the observed one. False if that takes more than
 * `max_steps`, each of which settles a table or a whole family of them. */
bool hs_chain_exact(const hs_chain_t *self, uint64_t max_steps, double *p);

/* An estimate of the chance of all tables that are no more likely, from at most `max_draws` random
 * tables. It is a valid p-value, so it is never below 1 / (max_draws + 1). */
double hs_chain_sample(const hs_chain_t *self, uint64_t max_draws, uint64_t seed);
