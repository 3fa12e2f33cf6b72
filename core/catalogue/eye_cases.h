/* A rule about founders as they are made, put in terms of the pairs that they are drawn with. */
#pragma once

#include "core/catalogue/eyes.h"

typedef struct {
    hs_rule_t *rule;
    double weight;
    bool by_values; /* the weight holds only for fresh copies, which are a founder's */
} hs_eye_case_t;

/* The chance that `rule` holds for a founder is the sum over these hs_eye_case_t of the weight
 * times the chance that the case's rule holds before overwriting. Gene g may hold pair p if
 * possible[g->index][p]. */
GArray *hs_eye_cases(const hs_eyes_t *eyes, const hs_rule_t *rule, bool *const *possible);
