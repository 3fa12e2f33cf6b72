/* The founders against their first foals, colour by colour and gene by gene. */
#pragma once

#include "analysis/breed/assessment.h"

enum { HS_REVIEW_ROWS = 12 };

/* Adds tables, and the list `outcomes` to `entry`. */
void hs_describe_outcomes(const hs_assessment_t *assessment, bool all, hs_answer_t *answer,
                          hs_node_t *entry);
hs_node_t *hs_add_outcome_data(hs_node_t *list, const char *gene, const char *outcome,
                               hs_chance_t founders, hs_chance_t foals);
/* "--all lists 3 rarer colours as well." */
void hs_describe_unlisted(hs_answer_t *answer, size_t count, const char *what);
