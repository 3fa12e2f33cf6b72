/* A plan with all its branches: whom to breed, which foals to keep, and what follows each. */
#pragma once

#include "analysis/pyramid/parent.h"
#include "core/text/estimate.h"

enum { HS_DONE = -1 };

typedef struct {
    hs_makeup_t makeup;
    bool is_wanted;          /* in place of a makeup: any foal that matches the wish */
    int32_t next;            /* a step, or HS_DONE */
    hs_plan_horse_t mate;    /* if that is a true-breeding plan's end */
    hs_two_chances_t chance; /* that a foal is kept as this */
    double foals;            /* still to come */
    double error;            /* the standard error of the mean chance, once the plan is rehearsed */
} hs_keep_t;

typedef struct {
    hs_plan_horse_t parents[2]; /* dam and sire */
    hs_feed_t feeds[2];
    GArray *keeps; /* hs_keep_t; a foal is kept as the first that it serves as */
    double reach;  /* the chance of coming to this step */
    /* Once the plan is rehearsed. */
    double reach_error;
    hs_estimate_t foals; /* until one is kept */
} hs_plan_step_t;

typedef struct {
    GArray *steps;     /* hs_plan_step_t, each after all that it leads to, so the first is last */
    GHashTable *known; /* what a step does -> its place + 1 */
    double foals;      /* as the search reckons */
} hs_policy_t;

hs_policy_t *hs_policy_new(void);
void hs_policy_free(hs_policy_t *self);

static inline hs_plan_step_t *
hs_policy_step(const hs_policy_t *self, size_t step)
{
    return &g_array_index(self->steps, hs_plan_step_t, step);
}

/* Takes the step's keeps, in any order. Returns its place, or that of one that does the same. */
int32_t hs_policy_add(hs_policy_t *self, const hs_makeups_t *makeups, hs_plan_step_t step);
/* Drops the steps that only a keep which was merged into another led to. Add none after this. */
void hs_policy_drop_orphans(hs_policy_t *self);
/* Sets each step's `reach` from the chances of the keeps. */
void hs_policy_find_reach(hs_policy_t *self);
/* Whether that breeder is a parent in some step, or one of the final pair. */
bool hs_policy_uses(const hs_policy_t *self, size_t breeder);
/* That a foal is kept. */
hs_two_chances_t hs_plan_step_chance(const hs_plan_step_t *step);

/* A foal that a pair can get, and the foals still to come if it is kept. */
typedef struct {
    hs_two_chances_t chance;
    double foals;
} hs_candidate_foal_t;

/* The expected foals from breeding a pair until one is worth keeping, and then going on. It is more
 * than those of a foal that can surely be got, so that no hidden pair can stall a step. */
double hs_foals_from(const hs_candidate_foal_t *candidates, size_t count);

/* `foals` is the candidate's, and `from_pair` is hs_foals_from. */
static inline bool
hs_is_worth_keeping(double foals, double from_pair)
{
    return foals < from_pair - 1e-7;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_policy_t, hs_policy_free)
