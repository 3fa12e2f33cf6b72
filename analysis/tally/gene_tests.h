/* The frequencies and tests of one gene in a table of horses. */
#pragma once

#include "analysis/stats/binomial.h"
#include "analysis/stats/hardy_weinberg.h"
#include "analysis/tally/looks.h"

typedef struct {
    uint64_t copies;
    double frequency;
    hs_interval_t interval;
} hs_allele_tally_t;

typedef struct {
    const hs_gene_count_t *count;
    hs_allele_tally_t alleles[HS_MAX_ALLELES];
    size_t num_seen; /* alleles */
    /* Horses by pair, as random pairing and as the pool would have them. The second may be NULL. */
    double *by_pairing, *by_pool;
    /* The pairs that a partly read horse could hold are one class, numbered by the first of them.
     * Every other pair is a class by itself. */
    hs_pair_t *class_of;
    uint64_t *by_class;          /* horses */
    uint64_t partial_in_classes; /* all of those horses, or none if they would join every class */
    hs_hwe_t hwe;
    /* NaN where no test applies. */
    double hwe_p, pool_p;
    double classes_p; /* random pairing, with the partly read horses, whom `hwe_p` leaves out */
    double pairing_p; /* the larger of those two, since either way of going unread may be the true
                         one */
    double hwe_adjusted, pool_adjusted;
    double sexes_p; /* X-linked: whether mares and stallions share the commonest allele alike */
} hs_gene_tests_t;

/* The tests of each counted gene, as hs_gene_tests_t, corrected together with `looks`. Borrows the
 * counts. `num_tests` gets how many were made. */
GArray *hs_test_genes(const hs_table_counts_t *counts, GArray *looks,
                      const hs_tally_request_t *options, hs_progress_t *progress,
                      size_t *num_tests);
