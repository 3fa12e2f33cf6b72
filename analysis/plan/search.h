/* Stochastic root-finding: the lowest level at which a chance is shown to meet a target. */
#pragma once

#include "analysis/stats/binomial.h"
#include "core/progress.h"

/* All of one search's bounds hold together, but for this chance on each side. */
#define HS_SEARCH_RISK 0.001

/* The chance should rise with the level. Where it does not, the answer still meets the target,
 * but may not be the lowest. */
typedef struct {
    uint32_t lowest, highest; /* 1 or more */
    double guess, target;
    /* Adds to `successes` those of that many new, independent trials. */
    bool (*sample)(void *context, uint32_t level, uint64_t trials, uint64_t *successes,
                   hs_progress_t *progress, GError **error);
    void *context;
    double foals, foals_per_level; /* in a trial: at level 0, and more for each level */
    hs_progress_t *progress;
    double searches_after; /* how many like it are expected to share `progress` */
} hs_search_t;

typedef struct {
    bool met;
    uint32_t level; /* the highest, if none met the target */
    uint64_t trials;
    double chance;
    hs_interval_t bounds;
} hs_search_result_t;

bool hs_search_lowest(const hs_search_t *search, hs_search_result_t *found, GError **error);
