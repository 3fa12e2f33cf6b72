/* Foals that are lost, harmed or of another size, each with its cause and its fix. */
#pragma once

#include "analysis/breed/assessment.h"

/* Adds an item for each, and returns how many. */
size_t hs_describe_breed_costs(const hs_assessment_t *self, hs_answer_t *answer);
