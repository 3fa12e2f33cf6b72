/* Values that follow the generation that the reader chooses. They start at the last, and stay there
 * without a script. */
#pragma once

#include "analysis/report/page.h"
#include "core/text/estimate.h"

/* A curve has room for every generation of most runs, of which a chart draws only some. */
enum { HS_CHART_POINTS = 2048, HS_DRAWN_POINTS = 72 };

/* A value at each of a chart's places; NaN leaves a gap. */
typedef struct {
    double at[HS_CHART_POINTS];
    float errors[HS_CHART_POINTS]; /* by which the values are rounded for reading; 0 if exact */
} hs_curve_t;

static inline hs_estimate_t
hs_curve_at(const hs_curve_t *self, size_t place)
{
    return (hs_estimate_t){ self->at[place], self->errors[place] };
}

static inline void
hs_curve_set(hs_curve_t *self, size_t place, hs_estimate_t figure)
{
    self->at[place] = figure.value;
    self->errors[place] = (float) figure.error;
}

typedef struct {
    size_t count;
    hs_curve_t places; /* rising */
    const char *title; /* the page's control moves those called "generation" */
} hs_x_axis_t;

/* How many of `count` places are drawn, and which is the i-th of them. */
size_t hs_num_drawn(size_t count);
size_t hs_drawn_place(size_t count, size_t i);

/* "Generation 50": the place at which the values of this chart or table are read. */
void hs_reading_place(hs_page_t *page, const hs_x_axis_t *x_axis);
void hs_reading_value(hs_page_t *page, const hs_x_axis_t *x_axis, hs_wording_t wording,
                      const hs_curve_t *curve);

/* A table whose rows have a name, and a share for each column after the first. */
void hs_reading_table_open(hs_page_t *page, const hs_x_axis_t *x_axis, const char *const *columns);
void hs_reading_row(hs_page_t *page, const hs_x_axis_t *x_axis, const char *name,
                    const hs_curve_t *shares, size_t count);
