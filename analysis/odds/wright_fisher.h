/* The Wright-Fisher chain for one allele, A: each generation is selection on Hardy-Weinberg
 * proportions, and then a binomial draw of the copies. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct hs_wright_fisher hs_wright_fisher_t;

typedef struct {
    double lost, fixed; /* by that generation */
    double mean_share, heterozygosity;
} hs_drifted_t;

typedef struct {
    double fixation;    /* the chance that A is the one left in the end */
    double generations; /* the mean wait until one is */
} hs_absorption_t;

/* `fitness` is by the number of copies of A in a horse. */
hs_wright_fisher_t *hs_wright_fisher_new(size_t copies, const double fitness[3]);
void hs_wright_fisher_free(hs_wright_fisher_t *self);

/* A state is the chance of each count of A, from 0 to `copies`. */

/* Adds `weight` times the state of a generation drawn from gametes with this share of A. */
void hs_wright_fisher_draw(const hs_wright_fisher_t *self, double share, double weight,
                           double *state);
/* Moves the state on. */
void hs_wright_fisher_run(hs_wright_fisher_t *self, uint64_t generations, double *state);
hs_drifted_t hs_wright_fisher_read(const hs_wright_fisher_t *self, const double *state);

/* From `start` copies, neither none nor all. Its work is the cube of `copies`. */
hs_absorption_t hs_wright_fisher_absorb(hs_wright_fisher_t *self, size_t start);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_wright_fisher_t, hs_wright_fisher_free)
