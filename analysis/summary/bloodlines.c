#include "analysis/summary/bloodlines.h"

static double
mean_at(const hs_herd_view_t *view, size_t record, size_t number)
{
    return hs_view_number(view, HS_DATA_NUMBER_MEAN, record, number);
}

void
hs_describe_descent(const hs_herd_view_t *view, hs_output_t to)
{
    double size = hs_view_number(view, HS_DATA_EFFECTIVE_SIZE, view->last, 0);
    hs_json_number(to.data, "effective_size", size);
    if (view->last == view->first) {
        return;
    }
    hs_phrase_t as_if = hs_phrase(", as in a herd of %s with equal sexes that mates at random",
                                  hs_count_text(isnan(size) ? 0 : (uint64_t) llround(size)).text);
    hs_answer_say(
        to.answer,
        "By generation %u the horses are %s inbred%s. Of the %.0f copies of a gene that the "
        "founders held, %.*f still have descendants.",
        hs_view_generation(view, view->last),
        hs_percent_text(mean_at(view, view->last, HS_NUMBER_INBREEDING)).text,
        isnan(size) ? "" : as_if.text, mean_at(view, view->first, HS_NUMBER_FOUNDER_COPIES),
        mean_at(view, view->last, HS_NUMBER_FOUNDER_COPIES) < 100,
        mean_at(view, view->last, HS_NUMBER_FOUNDER_COPIES));
}

const char *
hs_hue_name(double hue)
{
    static const char *const names[HS_NUM_HUES] = { "red",   "orange",    "yellow",  "lime",
                                                    "green", "sea green", "cyan",    "sky blue",
                                                    "blue",  "violet",    "magenta", "rose" };
    return names[(size_t) lround(CLAMP(hue, 0, 360) * HS_NUM_HUES / 360) % HS_NUM_HUES];
}

void
hs_describe_hues(const hs_herd_view_t *view, hs_output_t to)
{
    if (isnan(mean_at(view, view->last, HS_NUMBER_HUE_LINES))) {
        return;
    }
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(
        text,
        "Each copy of Hpa starts a line with a hue of its own. A herd starts with %.1f such "
        "lines and ends with %.1f.",
        mean_at(view, view->first, HS_NUMBER_HUE_LINES),
        mean_at(view, view->last, HS_NUMBER_HUE_LINES));
    g_autoptr(hs_array_t) hues =
        hs_results_slice(view->results, view->point, HS_DATA_LINE_HUE, 0, 1);
    for (size_t rank = 0; hues->size > 0 && rank < hues->shape[3]; rank++) {
        double hue = hs_number_at(hues, 0, view->herd, view->last, rank);
        if (!isnan(hue)) {
            g_string_truncate(text, text->len - (rank > 0));
            g_string_append_printf(text, "%s %s (%.0f°).",
                                   rank == 0 ? " The commonest left in the first herd:" : ",",
                                   hs_hue_name(hue), hue);
        }
    }
    hs_answer_say(to.answer, "%s", text->str);
}

/* Speed, jump and health read best as multiples of a plain horse's. */
double
hs_number_unit(size_t number)
{
    return number < HS_NUM_STATS && number != HS_PULL
               ? hs_body_value((hs_stat_t) number, 0, 1, 1, 0)
               : 1;
}

static hs_phrase_t
number_text(size_t number, double value)
{
    return isnan(value) ? (hs_phrase_t){ "" } : hs_phrase("%.2f", value / hs_number_unit(number));
}

const char *
hs_number_title(const hs_herd_view_t *view, size_t number)
{
    static const char *const titles[] = { "Speed (plain horse 1)",  "Jump (plain horse 1)",
                                          "Health (plain horse 1)", "Size (plain horse 1)",
                                          "Pull (plain horse 5)",   "Bay spread (0 red, 1 black)" };
    double start = mean_at(view, view->first, number);
    bool varies = fabs(mean_at(view, view->last, number) - start) > 1e-3 * start ||
                  hs_view_number(view, HS_DATA_NUMBER_DEVIATION, view->last, number) > 1e-2 * start;
    bool banded = !isnan(hs_view_number(view, HS_DATA_NUMBER_IN_BAND, view->last, number));
    return number < G_N_ELEMENTS(titles) && (varies || banded) ? titles[number] : NULL;
}

void
hs_describe_numbers(const hs_herd_view_t *view, hs_output_t to)
{
    const hs_pool_t *pool = view->own->pool;
    bool banded = false;
    for (hs_stat_t stat = 0; stat < HS_NUM_STATS; stat++) {
        banded |= hs_pool_stat_band(pool, stat).given;
    }
    hs_phrase_t start = hs_generation_title(view, view->first);
    hs_phrase_t end = hs_generation_title(view, view->last);
    bool started = false;
    for (size_t number = 0; number < HS_NUM_NUMBERS; number++) {
        double deviation = hs_view_number(view, HS_DATA_NUMBER_DEVIATION, view->last, number);
        double in_band = hs_view_number(view, HS_DATA_NUMBER_IN_BAND, view->last, number);
        const char *title = hs_number_title(view, number);
        if (title == NULL) {
            continue;
        }
        if (!started) {
            hs_answer_table(to.answer, HS_NAMES("Average", start.text, end.text, "Give or take",
                                                banded ? "In the breed's band" : NULL));
            started = true;
        }
        hs_answer_row(to.answer,
                      HS_NAMES(title, number_text(number, mean_at(view, view->first, number)).text,
                               number_text(number, mean_at(view, view->last, number)).text,
                               number_text(number, deviation).text,
                               isnan(in_band) ? "" : hs_percent_text(in_band).text));
    }
}

void
hs_describe_bloodlines(const hs_herd_view_t *view, hs_output_t to)
{
    if (!view->scenario->bloodlines || !hs_view_has_horses(view)) {
        return;
    }
    to.data = hs_json_map(to.data, "bloodlines");
    for (size_t number = 0; number < HS_NUM_NUMBERS; number++) {
        hs_node_t *entry = hs_json_map(to.data, hs_view_array(view, HS_AXIS_NUMBER)->texts[number]);
        hs_json_number(entry, "start", mean_at(view, view->first, number));
        hs_json_number(entry, "end", mean_at(view, view->last, number));
        hs_json_number(entry, "in_band",
                       hs_view_number(view, HS_DATA_NUMBER_IN_BAND, view->last, number));
    }
    hs_describe_descent(view, to);
    hs_describe_hues(view, to);
    hs_describe_numbers(view, to);
}
