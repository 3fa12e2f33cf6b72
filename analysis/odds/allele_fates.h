/* What a closed herd's drift does to the alleles that `herdsim odds` is asked about. */
#pragma once

#include "analysis/odds/question.h"

/* A share of herds below this is not worth a figure. */
#define HS_FEW_HERDS 1e-6

/* As hs_chance_text, but in words where the chance is too faint to be worked out. */
hs_phrase_t hs_herds_text(hs_chance_t chance);

/* Those that segregate among the founders. Adds the rules of their traits to the selector's own. */
GArray *hs_segregating_alleles(const hs_odds_question_t *self, GPtrArray *rules);
/* Once the drift of those traits is answered. Adds a table, and the field `herd`. */
void hs_describe_allele_fates(const hs_drift_t *drift, const GArray *alleles, hs_answer_t *answer);
