/* From a check's counts to pass, fail or inconclusive. */
#pragma once

#include "analysis/stats/binomial.h"
#include "sim/results/schema.h"

/* The replicates that must hold a trait, and lack it, before their spread can be trusted. */
enum { HS_ENOUGH_REPLICATES = 300 };

typedef struct {
    const hs_check_t *check;
    hs_check_sum_t sums;
    bool can_hold,
        can_lack; /* whether the rules allow a horse that counts, and one that does not */
    double alpha; /* this check's part of the error budget */
} hs_evidence_t;

typedef struct {
    hs_interval_t interval;
    double effective; /* the number of independent horses that the sums are worth */
    bool trusted;     /* else the interval is only the widest that the replicates allow */
} hs_measure_t;

/* For relatives: Korn and Graubard's interval, with the replicate as the unit. */
hs_measure_t hs_measure_relatives(const hs_check_sum_t *sums, double alpha);

hs_check_result_t hs_judge_evidence(const hs_evidence_t *evidence);
