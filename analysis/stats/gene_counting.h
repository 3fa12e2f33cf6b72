/* Allele shares by maximum likelihood, from horses whose pair may be known only in part. Whether a
 * horse is read in full is taken not to depend on which of its possible pairs it has. */
#pragma once

#include <glib.h>

#include "analysis/stats/binomial.h"
#include "analysis/stats/diversity.h"

/* One pair that a horse could hold. A stallion's second copy of an X-linked gene is HS_NO_COPY. */
typedef struct {
    int a, b;
} hs_candidate_pair_t;

/* Horses of which the same is known. */
typedef struct {
    double horses;
    size_t num_options;
    hs_candidate_pair_t options[];
} hs_observation_t;

typedef struct {
    size_t num_alleles;
    const GPtrArray *observations; /* hs_observation_t */
} hs_observations_t;

/* Takes a guess at `shares`, in which 0 stays 0, and leaves those under which random pairing best
 * explains the horses. Returns the log-likelihood. */
double hs_count_genes(const hs_observations_t *self, double *shares);

/* The shares of one allele whose profile log-likelihood is within `drop` of the greatest. */
hs_interval_t hs_profile_interval(const hs_observations_t *self, const double *shares, int allele,
                                  double drop);

/* The greatest log-likelihood when pairs may have any shares. Fills `heterozygous`, by allele, with
 * the share of the horses with two copies that then hold just one of it. */
double hs_count_pairs(const hs_observations_t *self, double *heterozygous);
