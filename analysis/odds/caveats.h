/* What an answer of `herdsim odds` rests on, and what it leaves out. */
#pragma once

#include "analysis/odds/question.h"

void hs_describe_odds_caveats(const hs_odds_question_t *self, hs_answer_t *answer);
