/* P-values corrected for the number of tests. */
#pragma once

#include <stddef.h>

typedef enum {
    HS_HOLM,              /* bounds the chance of any false alarm */
    HS_BENJAMINI_HOCHBERG /* bounds the expected share of alarms that are false */
} hs_adjustment_t;

/* Replaces each p-value by its adjusted one. */
void hs_adjust_p_values(double *p_values, size_t count, hs_adjustment_t method);
