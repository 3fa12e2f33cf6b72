/* What each horse hides, in words and as data. */
#pragma once

#include "analysis/answer.h"
#include "analysis/stable/posterior.h"
#include "core/horse/kinship.h"

/* Adds the section, with the carriers of lethals, and the fields `horses`, `relatives` and
 * `sampled`. */
void hs_describe_hiding(const hs_posterior_t *posterior, const hs_kinship_t *kinship, bool all,
                        hs_answer_t *answer);
/* Adds the field `conflicts`, and a section if there are any. */
void hs_describe_conflicts(const hs_posterior_t *posterior, bool all, hs_answer_t *answer);
