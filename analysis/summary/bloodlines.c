#include "analysis/summary/bloodlines.h"

#include "sim/breed/inbreeding.h"

static hs_estimate_t
mean_at(const hs_herd_view_t *view, size_t record, size_t number)
{
    return hs_number_estimate(view, HS_DATA_NUMBER_MEAN, record, number);
}

/* It is worked out from the inbreeding, and so is its error. */
static hs_estimate_t
effective_size(const hs_herd_view_t *view)
{
    const double step = 1e-6;
    hs_estimate_t inbred = mean_at(view, view->last, HS_NUMBER_INBREEDING);
    uint32_t generation = hs_view_generation(view, view->last);
    double size = hs_view_number(view, HS_DATA_EFFECTIVE_SIZE, view->last, 0);
    double rise = hs_inbreeding_size(inbred.value * (1 - step), generation) - size;
    return (hs_estimate_t){ size, fabs(rise) / (step * inbred.value) * inbred.error };
}

void
hs_describe_descent(const hs_herd_view_t *view, hs_output_t to)
{
    hs_estimate_t size = effective_size(view);
    hs_json_estimate(to.data, "effective_size", size);
    if (view->last == view->first) {
        return;
    }
    hs_phrase_t as_if = hs_phrase(", as in a herd of %s with equal sexes that mates at random",
                                  hs_known_number_text(size, 0).text);
    hs_answer_say(
        to.answer,
        "By generation %u the horses are %s inbred%s. Of the %s copies of a gene that the "
        "founders held, %s still have descendants.",
        hs_view_generation(view, view->last),
        hs_known_percent_text(mean_at(view, view->last, HS_NUMBER_INBREEDING)).text,
        isnan(size.value) ? "" : as_if.text,
        hs_whole_text(view, mean_at(view, view->first, HS_NUMBER_FOUNDER_COPIES)).text,
        hs_average_text(view, mean_at(view, view->last, HS_NUMBER_FOUNDER_COPIES)).text);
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
    if (isnan(mean_at(view, view->last, HS_NUMBER_HUE_LINES).value)) {
        return;
    }
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(
        text,
        "Each copy of Hpa starts a line with a hue of its own. A herd starts with %s such "
        "lines and ends with %s.",
        hs_average_text(view, mean_at(view, view->first, HS_NUMBER_HUE_LINES)).text,
        hs_average_text(view, mean_at(view, view->last, HS_NUMBER_HUE_LINES)).text);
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
number_text(const hs_herd_view_t *view, hs_dataset_t dataset, size_t record, size_t number)
{
    hs_estimate_t own = hs_number_estimate(view, dataset, record, number);
    double unit = hs_number_unit(number);
    return isnan(own.value)
               ? (hs_phrase_t){ "" }
               : hs_known_number_text((hs_estimate_t){ own.value / unit, own.error / unit }, 2);
}

const char *
hs_number_title(const hs_herd_view_t *view, size_t number)
{
    static const char *const titles[] = { "Speed (plain horse 1)",  "Jump (plain horse 1)",
                                          "Health (plain horse 1)", "Size (plain horse 1)",
                                          "Pull (plain horse 5)",   "Bay spread (0 red, 1 black)" };
    double start = mean_at(view, view->first, number).value;
    bool varies = fabs(mean_at(view, view->last, number).value - start) > 1e-3 * start ||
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
        hs_estimate_t in_band =
            hs_number_estimate(view, HS_DATA_NUMBER_IN_BAND, view->last, number);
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
                      HS_NAMES(title,
                               number_text(view, HS_DATA_NUMBER_MEAN, view->first, number).text,
                               number_text(view, HS_DATA_NUMBER_MEAN, view->last, number).text,
                               number_text(view, HS_DATA_NUMBER_DEVIATION, view->last, number).text,
                               isnan(in_band.value) ? "" : hs_known_percent_text(in_band).text));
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
        hs_json_estimate(entry, "start", mean_at(view, view->first, number));
        hs_json_estimate(entry, "end", mean_at(view, view->last, number));
        hs_json_estimate(entry, "in_band",
                         hs_number_estimate(view, HS_DATA_NUMBER_IN_BAND, view->last, number));
    }
    hs_describe_descent(view, to);
    hs_describe_hues(view, to);
    hs_describe_numbers(view, to);
}
