/* What a rehearsal's plays add up to, and the figures that follow from that. */
#pragma once

#include "analysis/pyramid/rehearsal.h"

enum { HS_LEAST_PLAYS = 1000 };

/* A tally has these sums over plays. Then for each step come its foals, and those of each keep. */
enum {
    HS_SUM_PLAYS,
    HS_SUM_WORKED,
    HS_SUM_FOALS,
    HS_SUM_LOST_ASIDE,
    HS_SUM_PAIR_LOSS,
    HS_SUM_FIRST_STEP
};
/* Plays that share a draw of the stable are alike, so whole draws are dealt to the groups whose
 * scatter gives the standard errors. */
enum { HS_PLAY_GROUPS = 32 };

typedef struct {
    GArray *foals;   /* uint32_t, of each play that worked */
    size_t *step_at; /* by step: its place in a tally */
    size_t width;
    double *all, *groups;          /* a tally, and HS_PLAY_GROUPS of them */
    bool foals_stand, steps_stand; /* as the search worked them out */
} hs_play_record_t;

/* Some play must have worked. `is_exact` and the policy are as for hs_rehearse. */
hs_rehearsal_t hs_read_plays(hs_play_record_t *record, hs_policy_t *policy, bool is_exact);
