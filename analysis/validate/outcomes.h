/* A breed's founders and first foals in tables: losses, colours and each gene's outcomes. */
#pragma once

#include "analysis/breed/assessment.h"

/* The answer has the outcomes that hardly shift only with `all`; `entry` always does. */
void hs_describe_outcomes(const hs_assessment_t *assessment, bool all, hs_answer_t *answer,
                          hs_node_t *entry);
