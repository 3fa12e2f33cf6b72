/* The founders against their first foals: those that are off-type, lost or harmed, and then colour
 * by colour and gene by gene. */
#pragma once

#include "analysis/breed/assessment.h"

/* Adds tables, and the lists `off_types` and `outcomes` to `entry`. */
void hs_describe_outcomes(const hs_assessment_t *assessment, bool all, hs_answer_t *answer,
                          hs_node_t *entry);
