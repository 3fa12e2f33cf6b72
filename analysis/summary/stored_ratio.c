#include "analysis/summary/stored_ratio.h"

#include <math.h>

void
hs_add_pulls(const hs_stored_ratio_t *self, double weight, double *pulls)
{
    double part = 0, whole = 0, counted = 0;
    for (size_t i = 0; i < self->count; i++) {
        part += self->parts[i];
        whole += self->wholes[i];
        counted += self->wholes[i] != 0;
    }
    for (size_t i = 0; i < self->count; i++) {
        double pull = self->parts[i] - part / whole * self->wholes[i];
        bool rounding = fabs(pull) < 1e-12 * fabs(self->parts[i]);
        pulls[i] += counted < 2 ? NAN : rounding ? 0 : weight * pull * (double) self->count / whole;
    }
}

double
hs_pulled_error(const hs_herd_view_t *view, const double *pulls, size_t count)
{
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += pulls[i] * pulls[i];
    }
    return count > 1 ? sqrt(squares / (double) (count - 1) / (double) view->scenario->replicates)
                     : NAN;
}

double
hs_stored_ratio_error(const hs_herd_view_t *view, const hs_stored_ratio_t *ratio)
{
    double pulls[HS_MOST_SAMPLED] = { 0 };
    hs_add_pulls(ratio, 1, pulls);
    return hs_pulled_error(view, pulls, ratio->count);
}

hs_array_t *
hs_read_stored(const hs_herd_view_t *view, hs_dataset_t dataset, size_t most, size_t record,
               size_t num_records)
{
    return hs_results_box(view->results, view->point, dataset,
                          (size_t[HS_MAX_RANK]){ 0, view->herd, record },
                          (size_t[HS_MAX_RANK]){ most, 1, num_records, SIZE_MAX, 1 });
}
