#include "analysis/stats/adjust.h"

#include <glib.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>

void
hs_adjust_p_values(double *p_values, size_t count, hs_adjustment_t method)
{
    g_autofree size_t *order = g_new(size_t, count);
    gsl_sort_index(order, p_values, 1, count);
    double bound = method == HS_HOLM ? 0 : 1;
    for (size_t left = count; left > 0; left--) {
        if (method == HS_HOLM) {
            double *p = &p_values[order[count - left]];
            *p = bound = fmax(bound, fmin(1, *p * (double) left));
        } else {
            double *p = &p_values[order[left - 1]];
            *p = bound = fmin(bound, *p * (double) count / (double) left);
        }
    }
}
