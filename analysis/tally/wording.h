/* Phrases that both kinds of tally use. */
#pragma once

#include "core/text/share.h"

/* "p = 0.066", "p < 1e-300" */
hs_phrase_t hs_p_value_text(double log_p);
/* "about 1 time in 15", "less than 1 time in a million", "most of the time" */
hs_phrase_t hs_how_often_text(double chance);
/* "0.12", "41.9", "1,200" */
hs_phrase_t hs_expected_text(double horses);
