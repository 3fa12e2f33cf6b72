/* Errors that the file's sums cannot give are taken from its first stored replicates, and scaled to
 * all of them. With fewer than two, the error cannot be told. */
#pragma once

#include "analysis/summary/view.h"

/* So many tell an error to about a twentieth of itself. */
enum { HS_MOST_SAMPLED = 256 };

/* A figure is the sum of the parts over the sum of the wholes, each by replicate. */
typedef struct {
    size_t count;
    double parts[HS_MOST_SAMPLED], wholes[HS_MOST_SAMPLED];
} hs_stored_ratio_t;

/* Of so many replicates at most. */
hs_array_t *hs_read_stored(const hs_herd_view_t *view, hs_dataset_t dataset, size_t most,
                           size_t record, size_t num_records);
double hs_stored_ratio_error(const hs_herd_view_t *view, const hs_stored_ratio_t *ratio);

/* For a figure made of several ratios: adds how far each replicate pulls this one, times `weight`;
 * NaN if that cannot be told. */
void hs_add_pulls(const hs_stored_ratio_t *self, double weight, double *pulls);
double hs_pulled_error(const hs_herd_view_t *view, const double *pulls, size_t count);
