/* From a check's counts to pass, fail or inconclusive. */
#pragma once

#include "analysis/checks/sample.h"
#include "sim/results/schema.h"

typedef struct {
    const hs_check_t *check;
    hs_check_sum_t sums;
    uint64_t replicates; /* all that were bred, also those that ended early */
    bool can_hold,
        can_lack;        /* whether the rules allow a horse that counts, and one that does not */
    double family_share; /* see hs_family_share */
    double most_horses;  /* that the check can look at in one replicate */
    double alpha;        /* this check's part of the error budget */
} hs_check_evidence_t;

/* For evidence with something to look at. */
hs_sample_t hs_check_evidence_sample(const hs_check_evidence_t *evidence);

/* The true shares for which the claim passes. */
hs_interval_t hs_check_range(const hs_check_t *check);

hs_verdict_t hs_verdict_of(hs_interval_t found, hs_interval_t allowed);

hs_check_result_t hs_judge_evidence(const hs_check_evidence_t *evidence);
