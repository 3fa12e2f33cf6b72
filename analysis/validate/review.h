/* One pool under review, and the findings on it so far. */
#pragma once

#include "analysis/breed/assessment.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_pool_t *pool;
    const char *path; /* as it was asked for */
    GPtrArray *findings;
    const hs_assessment_t *assessment;
} hs_review_t;
