/* Findings on what the game's loader lets pass in a breed file. */
#pragma once

#include "analysis/breed/assessment.h"

/* One pool under review, and the findings on it so far. */
typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_pool_t *pool;
    const char *path; /* as it was asked for */
    GPtrArray *findings;
    const hs_assessment_t *assessment;
} hs_review_t;

void hs_review_file(hs_review_t *self);
