/* What a plan's steps, foals and carrots are called. Free every returned string with g_free. */
#pragma once

#include "analysis/pyramid/policy.h"

typedef struct hs_plan_names {
    const hs_makeups_t *makeups;
    /* size_t: the policy's steps in the order of their numbers, the typical way first. */
    GArray *order;
    size_t way_length;
    size_t *numbers;   /* by step, from 1 */
    GArray *foals;     /* hs_makeup_t, in the order of their names */
    GHashTable *names; /* hs_makeup_t -> its name */
    uint32_t plain;    /* a bit for each locus at which most foals to keep must be plain */
} hs_plan_names_t;

hs_plan_names_t *hs_plan_names_new(const hs_makeups_t *makeups, const hs_policy_t *policy);
void hs_plan_names_free(hs_plan_names_t *self);

/* The keep of middling luck: the step ends with a better one at most half the time. */
const hs_keep_t *hs_typical_keep(const hs_plan_step_t *step);
/* These two are borrowed. */
const char *hs_plan_foal_name(const hs_plan_names_t *self, hs_makeup_t makeup);
const char *hs_plan_horse_name(const hs_plan_names_t *self, const hs_plan_horse_t *horse);

/* Whether the makeup asks anything of a living horse at the locus. */
bool hs_makeup_asks(const hs_plan_locus_t *locus, hs_makeup_t makeup);
/* "extension E/_, shade ShD/ShD": all that the makeup asks beyond a sex. May be empty. */
char *hs_plan_genes_text(const hs_plan_names_t *self, hs_makeup_t makeup);
/* The carrots that the step's dam or sire is fed, as tokens or `in_words`. */
GStrv hs_step_carrots(const hs_makeups_t *makeups, const hs_plan_step_t *step, bool sire,
                      bool in_words);
