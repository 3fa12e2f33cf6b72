/* The likeliest whole looks of a herd or a mating. */
#pragma once

#include "analysis/odds/exact.h"

typedef struct {
    char *name; /* "buckskin, tobiano" */
    hs_rule_t *rule;
    double share; /* of all living horses */
} hs_likely_look_t;

/* At most `count` looks of the horses for which `among` holds, or of all for NULL, the likeliest
 * first. Their shares are exact. `facets` are from hs_look_facets. Empty if the genes are too
 * tangled. */
GArray *hs_likeliest_looks(hs_odds_t *odds, const GPtrArray *facets, const hs_rule_t *among,
                           size_t count);
