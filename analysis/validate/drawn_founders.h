/* Founders from the fast engine, tested against their pool's exact table. */
#pragma once

#include "analysis/answer.h"
#include "analysis/validate/file.h"

typedef struct {
    uint64_t founders, seed;
    bool brief; /* only a failure is told */
    hs_progress_t *progress;
    hs_answer_t *answer;
    hs_node_t *checks; /* a list, which gets the numbers */
    bool passed;       /* once it is made */
} hs_founder_test_t;

bool hs_test_drawn_founders(hs_founder_test_t *self, const hs_review_t *review, GError **error);
