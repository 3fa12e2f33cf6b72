/* Where the true rate lies and what a claim allows, in words that can be held side by side. */
#pragma once

#include "analysis/stats/binomial.h"
#include "core/text/words.h"

/* Each is "between 2% and 3%", "between 1 in 800 and 1 in 900" or "exactly 0%". */
typedef struct {
    hs_phrase_t found, allowed;
} hs_range_texts_t;

/* Both on one scale, with enough figures that ends which differ read differently. */
hs_range_texts_t hs_range_texts(hs_interval_t found, hs_interval_t allowed);
