/* What it took to reach the goal. */
#pragma once

#include "analysis/summary/output.h"

/* "all of the herd to be horses that ...". Free with g_free. */
char *hs_goal_text(hs_goal_t goal);
/* hs_view_goal_reached and hs_view_goal_quantile, with their errors. */
hs_estimate_t hs_goal_reached(const hs_herd_view_t *view);
hs_estimate_t hs_goal_time(const hs_herd_view_t *view, hs_dataset_t dataset, double share);

void hs_describe_goal_headline(const hs_herd_view_t *view, bool in_doubt, hs_answer_t *answer);
void hs_describe_goal(const hs_herd_view_t *view, hs_output_t to);
