#include "analysis/report/chart.h"

#include <math.h>

typedef struct {
    double low, high, step;
} scale_t;

hs_phrase_t
hs_place_text(double share)
{
    hs_phrase_t phrase;
    g_ascii_formatd(phrase.text, sizeof phrase.text, "%.4g",
                    isfinite(share) ? round(1e4 * share) / 100 : 0);
    return phrase;
}

static hs_phrase_t
colour_text(hs_rgb_t colour)
{
    return hs_phrase("#%02x%02x%02x", colour.red, colour.green, colour.blue);
}

/* The least of 1, 2, 2.5 (if allowed) and 5 times a power of ten that is at least `least`. */
static double
round_step(double least, bool with_quarters)
{
    double power = pow(10, floor(log10(least)));
    double lead = least / power - 1e-9;
    return power * (lead <= 1                      ? 1
                    : lead <= 2                    ? 2
                    : with_quarters && lead <= 2.5 ? 2.5
                    : lead <= 5                    ? 5
                                                   : 10);
}

static scale_t
scale_over(double low, double high)
{
    double step = round_step((high - low) / 4, true);
    return (scale_t){ step * floor(low / step + 1e-9), step * ceil(high / step - 1e-9), step };
}

static double
x_of(const hs_x_axis_t *x_axis, double place)
{
    double span = x_axis->places.at[x_axis->count - 1] - x_axis->places.at[0];
    return span > 0 ? (place - x_axis->places.at[0]) / span : 0;
}

/* From the top, with room at both edges for a line's thickness. */
static double
y_of(scale_t scale, double value)
{
    return 0.99 - 0.98 * CLAMP((value - scale.low) / (scale.high - scale.low), -1, 9);
}

/* A tick is a round number, and is written in full. */
static hs_phrase_t
y_text(double value, bool plain)
{
    return !plain         ? hs_finer_percent_text(value, 4)
           : value < 1000 ? hs_phrase("%g", value)
                          : hs_count_text((uint64_t) fmin(value, 0x1p63));
}

static hs_phrase_t
x_text(double place)
{
    return place >= 1e6   ? hs_phrase("%gM", place / 1e6)
           : place >= 1e4 ? hs_phrase("%gk", place / 1e3)
                          : hs_count_text((uint64_t) place);
}

/* Opens the plot and draws its axes. */
static void
open_plot(hs_page_t *page, const char *title, const hs_x_axis_t *x_axis, scale_t scale, bool plain)
{
    /* Far more than a sound scale has. It ends these loops whatever the numbers are. */
    const double most_ticks = 12;
    long ticks = lround(fmax(fmin((scale.high - scale.low) / scale.step, most_ticks), 0));
    size_t longest = 0;
    for (long i = 0; i <= ticks; i++) {
        longest = MAX(longest, strlen(y_text(scale.low + (double) i * scale.step, plain).text));
    }
    hs_page_open(page, "plot", "title", title, "across", x_axis->title, "margin",
                 hs_count_text(longest + 2).text);
    for (long i = 0; i <= ticks; i++) {
        double value = scale.low + (double) i * scale.step;
        hs_page_put(page, "y tick", "at", hs_place_text(y_of(scale, value)).text, "text",
                    y_text(value, plain).text);
    }
    double first = x_axis->places.at[0];
    double last = x_axis->places.at[x_axis->count - 1];
    double step = round(round_step(fmax((last - first) / 5, 1), false));
    for (int i = 0; i < most_ticks && (ceil(first / step) + i) * step <= last; i++) {
        double place = (ceil(first / step) + i) * step;
        hs_page_put(page, "x tick", "at", hs_place_text(x_of(x_axis, place)).text, "text",
                    x_text(place).text);
    }
}

/* Its points are whole thousandths of the plot, each written as a step from the last. */
typedef struct {
    GString *text;
    long x, y;
} path_t;

/* Adds the curve's points to a path, forwards or backwards. A gap breaks the path if `breaks`. */
static void
add_points(path_t *path, const hs_x_axis_t *x_axis, scale_t scale, const hs_curve_t *curve,
           bool backwards, bool breaks)
{
    bool joined = path->text->len > 0;
    size_t count = hs_num_drawn(x_axis->count);
    for (size_t step = 0; step < count; step++) {
        size_t i = hs_drawn_place(x_axis->count, backwards ? count - 1 - step : step);
        if (isfinite(curve->at[i])) {
            long x = lround(1000 * x_of(x_axis, x_axis->places.at[i]));
            long y = lround(1000 * y_of(scale, curve->at[i]));
            g_string_append_printf(path->text, "%c%ld% ld", joined ? ' ' : 'm', x - path->x,
                                   y - path->y);
            *path = (path_t){ path->text, x, y };
        }
        joined = isfinite(curve->at[i]) || (joined && !breaks);
    }
}

static void
put_line(hs_page_t *page, const hs_x_axis_t *x_axis, scale_t scale, const hs_curve_t *curve,
         const char *style)
{
    if (curve != NULL) {
        g_autoptr(GString) path = g_string_new("");
        add_points(&(path_t){ .text = path }, x_axis, scale, curve, false, true);
        hs_page_put(page, "path", "style", style, "points", path->str);
    }
}

static char *
area_between(const hs_x_axis_t *x_axis, scale_t scale, const hs_curve_t *low,
             const hs_curve_t *high)
{
    path_t path = { .text = g_string_new("") };
    add_points(&path, x_axis, scale, low, false, false);
    add_points(&path, x_axis, scale, high, true, false);
    return g_string_free(path.text, false);
}

static void
widen(scale_t *range, const hs_curve_t *curve, size_t count)
{
    for (size_t step = 0; curve != NULL && step < hs_num_drawn(count); step++) {
        size_t i = hs_drawn_place(count, step);
        if (isfinite(curve->at[i])) {
            range->low = fmin(range->low, curve->at[i]);
            range->high = fmax(range->high, curve->at[i]);
        }
    }
}

/* One outlying herd may run off the top, so that a rare allele's average can still be seen. */
static scale_t
choose_scale(const hs_chart_t *chart)
{
    size_t count = chart->x_axis->count;
    scale_t range = { !chart->plain_numbers || chart->from_zero ? 0 : INFINITY, 0, 0 };
    for (size_t i = 0; i < chart->num_lines; i++) {
        widen(&range, chart->lines[i], count);
        widen(&range, chart->rings[i], count);
    }
    widen(&range, chart->theory, count);
    double ceiling = 6 * range.high;
    widen(&range, chart->low, count);
    widen(&range, chart->high, count);
    ceiling = fmax(ceiling, range.high);
    for (size_t i = 0; i < chart->num_singles; i++) {
        widen(&range, &chart->singles[i], count);
    }
    range.high =
        fmin(range.high, chart->plain_numbers || chart->past_whole ? ceiling : fmin(ceiling, 1));
    if (!(range.high > 0)) {
        return scale_over(0, 1);
    }
    return scale_over(fmin(range.low, 0.98 * range.high), range.high);
}

static const char *const STYLES[HS_CHART_COLOURS] = { "line c0", "line c1", "line c2",
                                                      "line c3", "line c4", "line c5" };

static void
put_rings(hs_page_t *page, const hs_chart_t *chart, scale_t scale, size_t line)
{
    const hs_curve_t *rings = chart->rings[line];
    for (size_t i = 0; rings != NULL && i < chart->x_axis->count; i++) {
        if (isfinite(rings->at[i])) {
            hs_page_put(page, "ring", "style", strchr(STYLES[line], 'c'), "x",
                        hs_place_text(x_of(chart->x_axis, chart->x_axis->places.at[i])).text, "y",
                        hs_place_text(y_of(scale, rings->at[i])).text);
        }
    }
}

/* A key to a line, with its value. */
static void
put_key(hs_page_t *page, const hs_chart_t *chart, const hs_curve_t *curve, const char *style,
        const char *name)
{
    if (curve != NULL) {
        hs_page_open(page, "key", "style", style, "name", name != NULL ? name : "");
        hs_reading_value(page, chart->x_axis, chart->plain_numbers ? HS_AS_NUMBER : HS_AS_SHARE,
                         curve);
        hs_page_close(page);
    }
}

static void
put_legend(hs_page_t *page, const hs_chart_t *chart)
{
    hs_page_open(page, "readings");
    hs_reading_place(page, chart->x_axis);
    bool ringed = false;
    for (size_t i = 0; i < chart->num_lines; i++) {
        ringed |= chart->rings[i] != NULL;
        put_key(page, chart, chart->lines[i], STYLES[i], chart->names[i]);
    }
    put_key(page, chart, chart->aside, "", chart->aside_name);
    put_key(page, chart, chart->theory, "theory",
            chart->theory_name != NULL ? chart->theory_name : "in theory");
    hs_page_close(page);
    hs_page_open(page, "legend");
    const char *prefix = chart->herds_prefix != NULL ? chart->herds_prefix : "";
    if (chart->low != NULL) {
        hs_page_put(page, "band key", "style", "band", "name",
                    hs_phrase("%s%s", prefix, chart->band_name).text);
    }
    if (chart->num_singles > 0) {
        hs_page_put(page, "key", "style", "single", "name",
                    hs_phrase("%ssingle herds", prefix).text);
    }
    if (ringed) {
        hs_page_put(page, "ring key", "name", "theory, roughly");
    }
    hs_page_close(page);
}

void
hs_chart_lines(hs_page_t *page, const hs_chart_t *chart)
{
    scale_t scale = choose_scale(chart);
    hs_page_open(page, "figure", "kind", "lines", "title", chart->title);
    open_plot(page, chart->title, chart->x_axis, scale, chart->plain_numbers);
    hs_page_open(page, "marks");
    if (chart->low != NULL) {
        g_autofree char *points = area_between(chart->x_axis, scale, chart->low, chart->high);
        hs_page_put(page, "path", "style", "band", "points", points);
    }
    for (size_t i = 0; i < chart->num_singles; i++) {
        put_line(page, chart->x_axis, scale, &chart->singles[i], "single");
    }
    for (size_t i = 0; i < chart->num_lines; i++) {
        put_line(page, chart->x_axis, scale, chart->lines[i], STYLES[i]);
    }
    put_line(page, chart->x_axis, scale, chart->theory, "theory");
    hs_page_close(page);
    for (size_t i = 0; i < chart->num_lines; i++) {
        put_rings(page, chart, scale, i);
    }
    hs_page_close(page);
    put_legend(page, chart);
    hs_page_close(page);
}

/* The curve's value at a share of the width. */
static double
value_at(const hs_x_axis_t *x_axis, const hs_curve_t *curve, double x)
{
    size_t i = 1;
    while (i + 1 < x_axis->count && x_of(x_axis, x_axis->places.at[i]) < x) {
        i++;
    }
    double before = x_of(x_axis, x_axis->places.at[i - 1]);
    double along = (x - before) / (x_of(x_axis, x_axis->places.at[i]) - before);
    return curve->at[i - 1] + along * (curve->at[i] - curve->at[i - 1]);
}

static const char *
ink_on(hs_rgb_t colour)
{
    return 0.3 * colour.red + 0.59 * colour.green + 0.11 * colour.blue > 125 ? "dark" : "light";
}

/* A layer bears its name where it has room for it on a phone. */
static void
name_layer(hs_page_t *page, const hs_x_axis_t *x_axis, scale_t scale, const hs_area_t *area,
           const hs_curve_t edges[2])
{
    enum { SAMPLES = 8 };
    double width = 0.03 * (double) strlen(area->name);
    double room = 0.055, x = NAN, y = NAN;
    for (int side = 2; side >= 0 && width < 0.6; side--) {
        double anchor = 0.015 + 0.485 * side, bottom = 0, top = 1;
        for (int i = 0; i <= SAMPLES; i++) {
            double at = anchor + width * ((double) i / SAMPLES - side / 2.0);
            bottom = fmax(bottom, value_at(x_axis, &edges[0], at));
            top = fmin(top, value_at(x_axis, &edges[1], at));
        }
        if (top - bottom > room && isfinite(value_at(x_axis, &edges[0], anchor))) {
            room = 1.5 * (top - bottom), x = anchor, y = (top + bottom) / 2;
        }
    }
    if (!isnan(x)) {
        hs_page_put(page, "layer name", "name", area->name, "side",
                    x < 0.3   ? "start"
                    : x > 0.7 ? "end"
                              : "middle",
                    "ink", ink_on(area->colour), "colour", colour_text(area->colour).text, "x",
                    hs_place_text(x).text, "y", hs_place_text(y_of(scale, y)).text);
    }
}

/* Paths on a tile of 10 by 10: none, slopes, dots, and so on. */
static const char *const TEXTURES[] = {
    "",
    "M-5 5l10-10M0 10l10-10M5 15l10-10",
    "M1.5 2.5h2M6.5 7.5h2",
    "M5 0v10",
    "M-5 5l10 10M0 0l10 10M5-5l10 10",
    "M0 5h10M5 0v10",
    "M0 7l5-4 5 4",
    "M0 0l10 10M0 10l10-10",
    "M2 2h6v6H2z",
    "M0 2.5h10M0 7.5h10",
    "M2.5 0v10M7.5 0v10",
    "M2 5h6M5 2v6",
};

/* Many coats are alike, so a layer gets the first texture that no layer of a like colour has. */
static size_t
choose_texture(const hs_area_t *areas, const size_t *textures, size_t layer)
{
    enum { LIKE = 60 };
    bool taken[G_N_ELEMENTS(TEXTURES)] = { false };
    for (size_t k = 0; k < layer; k++) {
        hs_rgb_t a = areas[k].colour, b = areas[layer].colour;
        taken[textures[k]] |=
            hypot(hypot(a.red - b.red, a.green - b.green), a.blue - b.blue) < LIKE;
    }
    size_t texture = 0;
    while (texture < G_N_ELEMENTS(TEXTURES) && taken[texture]) {
        texture++;
    }
    return texture < G_N_ELEMENTS(TEXTURES) ? texture : layer % G_N_ELEMENTS(TEXTURES);
}

void
hs_chart_stack(hs_page_t *page, const char *title, const hs_x_axis_t *x_axis,
               const hs_area_t *areas, size_t count)
{
    scale_t scale = scale_over(0, 1);
    g_autofree hs_curve_t *edges = g_new0(hs_curve_t, count + 1);
    for (size_t i = 0; i < x_axis->count; i++) {
        edges[0].at[i] = isnan(areas[0].shares.at[i]) ? NAN : 0;
        for (size_t k = 0; k < count; k++) {
            edges[k + 1].at[i] = edges[k].at[i] + areas[k].shares.at[i];
        }
    }
    hs_page_open(page, "figure", "kind", "tall", "title", title);
    open_plot(page, title, x_axis, scale, false);
    g_autofree size_t *textures = g_new0(size_t, count);
    /* No other chart starts here, so its ids are its own. */
    size_t start = page->html->len;
    for (size_t k = 0; k < count; k++) {
        g_autofree char *points = area_between(x_axis, scale, &edges[k], &edges[k + 1]);
        textures[k] = choose_texture(areas, textures, k);
        hs_page_put(page, "layer", "id", hs_phrase("%zu-%zu", start, k).text, "name", areas[k].name,
                    "colour", colour_text(areas[k].colour).text, "texture", TEXTURES[textures[k]],
                    "ink", ink_on(areas[k].colour), "points", points);
    }
    for (size_t k = 0; k < count; k++) {
        name_layer(page, x_axis, scale, &areas[k], &edges[k]);
    }
    hs_page_close(page);
    hs_page_open(page, "readings");
    hs_reading_place(page, x_axis);
    /* From the top down, as they are drawn. */
    for (size_t k = count; k-- > 0;) {
        hs_page_open(page, "layer key", "id", hs_phrase("%zu-%zu", start, k).text, "name",
                     areas[k].name);
        hs_reading_value(page, x_axis, HS_AS_SHARE, &areas[k].shares);
        hs_page_close(page);
    }
    hs_page_close(page);
    hs_page_close(page);
}

void
hs_bars_open(hs_page_t *page, const char *title)
{
    hs_page_open(page, "figure", "kind", "rows", "title", title);
    hs_page_open(page, "bars");
}

void
hs_bars_close(hs_page_t *page, const char *solid_name, const char *hollow_name)
{
    hs_page_close(page);
    if (solid_name != NULL) {
        hs_page_open(page, "legend");
        hs_page_put(page, "band key", "style", "solid", "name", solid_name);
        hs_page_put(page, "band key", "style", "hollow", "name", hollow_name);
        hs_page_close(page);
    }
    hs_page_close(page);
}

void
hs_bar(hs_page_t *page, const char *name, double solid, double hollow, const char *value)
{
    hs_page_open(page, "bar", "name", name, "value", value);
    if (solid > 0) {
        hs_page_put(page, "piece", "style", "solid", "from", "0", "width",
                    hs_place_text(solid).text);
    }
    if (hollow > 0) {
        hs_page_put(page, "piece", "style", "hollow", "from", hs_place_text(solid).text, "width",
                    hs_place_text(hollow).text);
    }
    hs_page_close(page);
}

void
hs_bar_in_colour(hs_page_t *page, const char *name, double length, hs_rgb_t colour,
                 const char *value)
{
    hs_page_open(page, "bar", "name", name, "value", value);
    hs_page_put(page, "coloured piece", "colour", colour_text(colour).text, "width",
                hs_place_text(length).text);
    hs_page_close(page);
}
