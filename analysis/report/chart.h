/* Charts as inline SVG. The marks stretch to any width, and the labels keep their size. */
#pragma once

#include "analysis/report/reading.h"
#include "core/coat/gradient.h"
#include "core/text/share.h"

enum { HS_CHART_COLOURS = 6, HS_SINGLE_HERDS = 4 };

/* Curves are borrowed, and any may be NULL. */
typedef struct {
    const char *title;
    const hs_x_axis_t *x_axis;
    bool plain_numbers; /* else shares */
    bool past_whole;    /* a share may be above 100% */
    bool from_zero;     /* for plain numbers; shares always are */

    size_t num_lines;
    const hs_curve_t *lines[HS_CHART_COLOURS];
    const char *names[HS_CHART_COLOURS];       /* to follow a value in the legend, or NULL */
    const hs_curve_t *rings[HS_CHART_COLOURS]; /* theory at some drawn places, for each line */

    const hs_curve_t *aside; /* a share that the legend gives, and that is not drawn */
    const char *aside_name;
    const hs_curve_t *theory;
    const char *theory_name; /* or NULL */

    /* These need values only at the places that are drawn. */
    const hs_curve_t *low, *high;
    const char *band_name;
    size_t num_singles;
    const hs_curve_t *singles;
    const char *herds_prefix; /* says which line the band and singles go with, or NULL */
} hs_chart_t;

void hs_chart_lines(hs_page_t *page, const hs_chart_t *chart);

typedef struct {
    const char *name;
    hs_rgb_t colour;
    hs_curve_t shares;
} hs_area_t;

/* Shares that add up to 1, with the first at the bottom. */
void hs_chart_stack(hs_page_t *page, const char *title, const hs_x_axis_t *x_axis,
                    const hs_area_t *areas, size_t count);

/* A figure of bars. The names are for its legend, or NULL for none. */
void hs_bars_open(hs_page_t *page, const char *title);
void hs_bars_close(hs_page_t *page, const char *solid_name, const char *hollow_name);
/* Lengths are shares of the whole width. The hollow part follows the solid one. */
void hs_bar(hs_page_t *page, const char *name, double solid, double hollow, const char *value);
void hs_bar_in_colour(hs_page_t *page, const char *name, double length, hs_rgb_t colour,
                      const char *value);

/* A share of a width or height, as a percentage for an attribute. */
hs_phrase_t hs_place_text(double share);
