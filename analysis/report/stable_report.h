/* A stable's page: the plan with painted horses, family trees, whom to pair and what each hides. */
#pragma once

#include "analysis/pyramid/pyramid.h"
#include "analysis/stable/matings.h"

typedef struct {
    const hs_pyramid_problem_t *problem; /* its `want` may be NULL */
    const hs_pyramid_t *plan;            /* and then so is this */
    const hs_matings_t *matings;
    const hs_kinship_t *kinship;
    const hs_answer_t *lead; /* the headline */
    const GPtrArray *findings;
} hs_stable_report_t;

GBytes *hs_stable_report(const hs_stable_report_t *subject);
