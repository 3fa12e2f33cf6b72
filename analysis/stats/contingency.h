/* A table of counts with fixed totals, factorised: each free cell has a distribution given those
 * before it. An exact test enumerates such tables, or samples them. */
#pragma once

#include <stddef.h>

#include "analysis/stats/distribution.h"
#include "core/random.h"

typedef struct {
    size_t num_cells;
    const int64_t *observed; /* by cell */
    void *state;
    hs_distribution_t (*distribution)(const void *state, size_t cell);
    /* Fixes the cell's count if `sign` is 1, and takes that back if it is -1. */
    void (*fix)(void *state, size_t cell, int64_t count, int sign);
    /* NULL, or a quicker way than cell by cell to draw a table. It gives the log of the table's
     * chance over that of the observed one. */
    double (*draw)(void *state, hs_random_t *random);
} hs_contingency_t;

/* The log of the observed table's chance. */
double hs_contingency_log_observed(const hs_contingency_t *self);

/* The chance of all tables that are no more likely. NaN if that takes more than `max_steps`, each
 * of which covers a table or a whole family of them. */
double hs_contingency_exact(const hs_contingency_t *self, uint64_t max_steps);

/* A Monte Carlo estimate of that chance, from at most `max_draws` random
 * tables. It is a valid p-value, so it is never below 1 / (max_draws + 1). */
double hs_contingency_sample(const hs_contingency_t *self, uint64_t max_draws, uint64_t seed);
