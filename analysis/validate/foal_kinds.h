/* Each kind of foal that is off-type, lost or harmed, and where it comes from. */
#pragma once

#include "analysis/breed/assessment.h"

/* Adds tables, and the list `off_types` to `entry`. */
void hs_describe_foal_kinds(const hs_assessment_t *assessment, bool all, hs_answer_t *answer,
                            hs_node_t *entry);
