#include "analysis/report/reading.h"

#include <math.h>

#include "core/text/words.h"

size_t
hs_num_drawn(size_t count)
{
    return MIN(count, HS_DRAWN_POINTS);
}

size_t
hs_drawn_place(size_t count, size_t i)
{
    /* Closer together at the start, where things change fastest. */
    double along = i > 0 ? (double) i / (double) (hs_num_drawn(count) - 1) : 0;
    return i + (size_t) llround((double) (count - hs_num_drawn(count)) * along * along);
}

void
hs_reading_value(hs_page_t *page, const hs_x_axis_t *x_axis, hs_wording_t wording,
                 const hs_curve_t *curve)
{
    double known[HS_CHART_POINTS];
    for (size_t i = 0; i < x_axis->count; i++) {
        known[i] = curve->errors[i] == 0    ? curve->at[i]
                   : wording == HS_AS_SHARE ? hs_known_share(hs_curve_at(curve, i))
                                            : hs_known_number(hs_curve_at(curve, i));
    }
    size_t series = hs_series_add(page->series, wording, known, x_axis->count);
    hs_page_put(page, "reading", "series", hs_phrase("%zu", series).text, "text",
                hs_series_last_word(page->series, series));
}

void
hs_reading_place(hs_page_t *page, const hs_x_axis_t *x_axis)
{
    hs_phrase_t title = hs_phrase("%c%s", g_ascii_toupper(*x_axis->title), x_axis->title + 1);
    hs_page_open(page, "place", "axis", x_axis->title, "title", title.text);
    hs_reading_value(page, x_axis, HS_AS_COUNT, &x_axis->places);
    hs_page_close(page);
}

void
hs_reading_table_open(hs_page_t *page, const hs_x_axis_t *x_axis, const char *const *columns)
{
    hs_page_open(page, "table");
    hs_page_open(page, "caption");
    hs_reading_place(page, x_axis);
    hs_page_close(page);
    hs_page_open(page, "row");
    for (size_t i = 0; columns[i] != NULL; i++) {
        hs_page_put(page, "column", "kind", i > 0 ? "number" : "", "text", columns[i]);
    }
    hs_page_close(page);
}

void
hs_reading_row(hs_page_t *page, const hs_x_axis_t *x_axis, const char *name,
               const hs_curve_t *shares, size_t count)
{
    hs_page_open(page, "row");
    hs_page_put(page, "cell", "kind", "", "text", name);
    for (size_t i = 0; i < count; i++) {
        hs_page_open(page, "reading cell");
        hs_reading_value(page, x_axis, HS_AS_SHARE, &shares[i]);
        hs_page_close(page);
    }
    hs_page_close(page);
}
