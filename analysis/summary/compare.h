/* Tables that set herds, or the points of a sweep, side by side. */
#pragma once

#include "analysis/summary/output.h"

/* One number by which herds are compared, at the last generation; NaN if it has none. */
typedef struct {
    const char *title, *key; /* borrowed from the results */
    bool is_share;
    bool always; /* else it is shown only where some herd's is not 0 */
    double value;
} hs_metric_t;

/* One herd of one point. */
typedef struct {
    hs_herd_view_t view;
    GArray *metrics; /* hs_metric_t */
} hs_compared_t;

typedef struct {
    GArray *rows;       /* hs_compared_t */
    GPtrArray *columns; /* the metrics worth showing, borrowed from the rows */
    bool names_herds;
} hs_comparison_t;

hs_comparison_t *hs_compare(hs_results_t *results);
void hs_comparison_free(hs_comparison_t *self);
double hs_comparison_value(const hs_compared_t *row, const hs_metric_t *column);
hs_phrase_t hs_comparison_text(const hs_compared_t *row, const hs_metric_t *column);
/* "herd.size 10, herd cob". Free with g_free. */
char *hs_comparison_name(const hs_comparison_t *self, const hs_compared_t *row);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_comparison_t, hs_comparison_free)

void hs_describe_herds(const hs_herd_view_t *view, hs_output_t to);
void hs_describe_sweep(hs_results_t *results, hs_output_t to);
void hs_describe_sweep_headlines(hs_results_t *results, hs_answer_t *answer);
/* "herd.size 10, mating harem"; empty without a sweep. Free with g_free. */
char *hs_point_text(const hs_study_t *study, size_t point);
