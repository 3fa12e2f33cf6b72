/* What the search for a plan came to. */
#pragma once

#include "analysis/pyramid/owned.h"
#include "analysis/pyramid/rehearsal.h"

typedef enum {
    HS_PLANNED,
    HS_ALREADY_OWNED,
    HS_LACKS_ALLELES,
    HS_LACKS_A_SEX,
    HS_IMPOSSIBLE,  /* in any stable */
    HS_UNREACHABLE, /* with what this one surely has */
    HS_PAST_LIMITS
} hs_plan_status_t;

struct hs_pyramid {
    hs_pyramid_problem_t problem;
    hs_plan_status_t status;
    hs_supply_t *supply;
    hs_makeups_t *makeups; /* or NULL */
    hs_owned_t owned;
    bool carrots_failed; /* they were allowed, but the plan is surer without */
    /* These are for HS_PLANNED. */
    hs_policy_t *policy;
    bool searched_all; /* no limit cut the search short */
    bool all_known;    /* no breeder may hide what the plan turns on */
    hs_rehearsal_t rehearsal;
    struct hs_plan_names *names;
    GArray *way; /* hs_way_step_t */
};
