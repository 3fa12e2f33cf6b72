/* The foal that `cross --want` asks about: its chance, and how many foals it takes. */
#pragma once

#include "analysis/cross/cross.h"

/* `doubt` is NULL, or the reason why nothing is sure about a foal's look or health. */
bool hs_describe_want(const hs_cross_question_t *self, const hs_mating_t *mating, const char *doubt,
                      hs_answer_t *answer, GError **error);
