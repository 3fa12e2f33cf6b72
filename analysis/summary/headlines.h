/* What the designer came for: whether the herd keeps its look, and what turns up unasked. */
#pragma once

#include "analysis/breed/assessment.h"
#include "analysis/summary/output.h"

/* An item each, the most telling first. A list that an item cuts short goes whole to `tables`. */
void hs_describe_headlines(const hs_herd_view_t *view, hs_output_t to, hs_answer_t *tables);
/* The breeds that the game will not load and, for several herds, the genes that are unknown. */
void hs_describe_pool_warnings(const hs_study_t *study, hs_answer_t *answer);
/* NULL unless the run is of one breed, left to itself. */
hs_assessment_t *hs_view_assessment(const hs_herd_view_t *view);
