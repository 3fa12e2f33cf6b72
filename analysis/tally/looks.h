/* The looks in a table of horses, and whether a pool's founders would show them as often. */
#pragma once

#include "analysis/tally/table_counts.h"
#include "analysis/tally/tally.h"

/* A colour, or a gene's markings or parts, among the horses that have a look. */
typedef struct {
    char *name;
    uint64_t fewest, most; /* they differ where looks leave it open, as grey does sooty */
    double chance;         /* among the pool's founders */
    double p, adjusted;
} hs_look_test_t;

/* As hs_look_test_t, not yet corrected. Empty without looks or a pool. */
GArray *hs_test_looks(const hs_table_counts_t *counts, const hs_catalogue_t *catalogue,
                      const hs_pool_t *pool);

/* Its line of the overview, and its section. Both do nothing for a table without looks. */
void hs_say_looks_verdict(hs_answer_t *answer, const GArray *tests,
                          const hs_tally_request_t *options);
void hs_describe_looks(hs_answer_t *answer, const hs_table_counts_t *counts, const GArray *tests,
                       const hs_tally_request_t *options);
