/* The best plan that keeps only foals of a shortlist, and no more than a mare and a stallion at a
 * time beside the founders. A foal that serves better than a listed one is used as that one. */
#pragma once

#include "analysis/pyramid/policy.h"

enum { HS_MOST_LISTED = 128 }; /* of each sex */

typedef struct {
    hs_makeup_t makeup;
    double use; /* about how often the plan keeps one */
} hs_listed_t;

/* A plan, or one part of it. */
typedef struct {
    const hs_makeups_t *makeups;
    const GArray *founders;  /* hs_plan_horse_t */
    const hs_makeup_t *goal; /* NULL for the wish itself */
    int32_t then;            /* the `next` and `mate` of the goal's foal */
    hs_plan_horse_t mate;
    uint64_t work, most_work;
} hs_plan_task_t;

/* Adds the steps to the policy, and sets each `use` in the list of hs_listed_t. Returns the foals
 * expected: infinite, with no step added, if there is no such plan or the work runs out. */
double hs_plan_with_shortlist(hs_plan_task_t *task, GArray *shortlist, hs_policy_t *policy);
