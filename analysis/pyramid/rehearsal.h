/* Plays a plan out many times, on the stable's horses as they may really be: rare alleles, lethals
 * that the plan left aside and foals that are better than it asks for. */
#pragma once

#include "analysis/pyramid/policy.h"

/* At the game's default settings, with one mare at a time. */
typedef struct {
    hs_estimate_t by_pregnancy, by_golden_carrots;
} hs_days_t;

/* All but `chance` are of the times that the plan works. */
typedef struct {
    hs_estimate_t chance; /* that it works, and that what it assumes of the horses is so */
    hs_estimate_t foals;
    hs_estimate_t typical, unlucky; /* the median, and what is enough 19 times in 20 */
    hs_days_t days;
    hs_estimate_t lost; /* the mean share of a true-breeding pair's own foals */
} hs_rehearsal_t;

/* `is_exact` if the policy's own chances are right for the horses that it reckons with. Otherwise
 * the keeps' mean chances are replaced by those seen. Sets the steps' standard errors. */
hs_rehearsal_t hs_rehearse(const hs_makeups_t *makeups, hs_policy_t *policy, bool is_exact);
