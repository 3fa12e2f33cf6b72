/* The likeliest whole coats of a herd or a mating. */
#pragma once

#include "analysis/odds/parts.h"

typedef struct {
    char *text; /* "buckskin, tobiano" */
    double share;
} hs_likely_coat_t;

/* At most `count` of them, the likeliest first, in an array that frees their texts. Their shares
 * are exact. Empty if the genes are too tangled. `spliced` says that only gene splice carrots tie
 * them. */
GArray *hs_likeliest_coats(hs_odds_t *odds, size_t count, bool spliced);
