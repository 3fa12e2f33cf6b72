/* Stochastic root-finding: the lowest level at which a chance is shown to meet a target. */
#pragma once

#include "analysis/stats/binomial.h"
#include "core/progress.h"

/* All of one search's bounds hold together, but for this chance on each side. */
#define HS_SEARCH_RISK 0.001
/* No sample shows a thing to be certain: a bound leaves at least this chance to fail. */
#define HS_LEAST_RISK 1e-6

/* How a level is tried. */
typedef struct {
    double cost; /* of a trial, in the time that it takes to breed a foal */
    /* Whether a trial gives an unbiased estimate of the chance to fail, rather than 0 or 1. */
    bool weighted;
    /* What such trials leave out multiplies -log of that chance by a factor within this. */
    hs_interval_t factor;
} hs_method_t;

typedef struct {
    double failures, squares; /* the latter only of weighted trials */
} hs_trial_sums_t;

/* The chance should rise with the level. Where it does not, the answer still meets the target,
 * but may not be the lowest. */
typedef struct {
    uint32_t lowest, highest; /* 1 or more */
    double guess, target;
    hs_method_t (*set_level)(void *context, uint32_t level);
    /* Adds that many new, independent trials at the level last set. */
    bool (*sample)(void *context, uint64_t trials, hs_trial_sums_t *sums, hs_progress_t *progress,
                   GError **error);
    void *context;
    hs_progress_t *progress;
    double searches_after; /* how many like it are expected to share `progress` */
} hs_search_t;

typedef struct {
    bool met;
    uint32_t level; /* the highest, if none met the target */
    uint64_t trials;
    hs_estimate_t chance;
    hs_interval_t bounds;
    hs_method_t method;
    double resolution; /* the share of the target's hazard that its trials could not tell apart */
} hs_search_result_t;

bool hs_search_lowest(const hs_search_t *search, hs_search_result_t *found, GError **error);
