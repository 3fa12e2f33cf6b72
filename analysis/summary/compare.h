/* The figures by which herds, or the points of a sweep, are set side by side. */
#pragma once

#include "analysis/lost_foals.h"
#include "analysis/summary/output.h"

/* Each has a table. */
typedef enum { HS_OF_GOAL, HS_OF_COST, HS_OF_HERD, HS_NUM_METRIC_TOPICS } hs_metric_topic_t;
typedef enum {
    HS_METRIC_SHARE,
    HS_METRIC_GENERATION,
    HS_METRIC_COUNT,
    HS_METRIC_AVERAGE
} hs_metric_form_t;

/* One number by which herds are compared. Its texts are borrowed from the results. */
typedef struct {
    const char *key, *title;
    const char *subject; /* what leads its values in a sentence; NULL if only a table has it */
    hs_metric_topic_t topic;
    hs_metric_form_t form;
    hs_estimate_t figure; /* at the last generation; NaN if it has none */
    bool always;          /* else it is shown only where some herd's is not 0 */
    bool is_asked;        /* by the scenario, so it is told even where the herds end alike */
    bool follows;         /* it is told in one point with the one before */
    hs_phrase_t basis;    /* as hs_basis_text */
} hs_metric_t;

/* One herd of one point. */
typedef struct {
    hs_herd_view_t view;
    char *name;         /* "herd of 10, cob" */
    GPtrArray *clauses; /* as hs_programme_clauses */
    GArray *metrics;    /* hs_metric_t */
    GArray *colours;    /* hs_herd_look_t */
    hs_lost_foals_t lost;
} hs_compared_t;

typedef struct {
    GArray *rows; /* hs_compared_t */
    GPtrArray
        *columns; /* the metrics worth showing, the most telling first; borrowed from the rows */
    GPtrArray *shared; /* the clauses that every row has */
    bool swept;
} hs_comparison_t;

/* Whether the run has several herds, or a sweep. */
bool hs_has_variants(const hs_study_t *study);
hs_comparison_t *hs_compare(hs_results_t *results);
void hs_comparison_free(hs_comparison_t *self);
/* NULL if the row lacks it. */
const hs_metric_t *hs_comparison_metric(const hs_compared_t *row, const hs_metric_t *column);
double hs_comparison_value(const hs_compared_t *row, const hs_metric_t *column);
/* Empty for NaN. */
hs_phrase_t hs_comparison_text(const hs_compared_t *row, const hs_metric_t *column);
/* The row's share of that colour at the last generation. */
hs_estimate_t hs_comparison_colour(const hs_compared_t *row, const char *name);
/* `points` for a sweep, and otherwise `comparison`. */
void hs_comparison_add_data(const hs_comparison_t *self, hs_node_t *data);

static inline const hs_compared_t *
hs_comparison_row(const hs_comparison_t *self, size_t index)
{
    return &g_array_index(self->rows, hs_compared_t, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_comparison_t, hs_comparison_free)
