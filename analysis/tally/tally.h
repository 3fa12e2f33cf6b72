/* Is a count of real horses bad luck, or a bug? */
#pragma once

#include "analysis/answer.h"
#include "analysis/stats/adjust.h"
#include "core/pool/pool.h"
#include "core/table/horse_table.h"

typedef struct {
    double confidence;
    hs_adjustment_t adjustment;
    uint64_t seed;         /* for tables too large to test exactly */
    const hs_pool_t *pool; /* may be NULL */
    const hs_catalogue_t *catalogue;
} hs_tally_request_t;

/* Tests `count` horses in `total` against the expected share. */
void hs_describe_count(hs_answer_t *answer, uint64_t count, uint64_t total, double expected,
                       double confidence);

/* Counts and tests a table of horses. */
bool hs_describe_table(hs_answer_t *answer, const hs_horse_table_t *table,
                       const hs_tally_request_t *options, GError **error);
