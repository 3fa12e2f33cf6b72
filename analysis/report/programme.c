#include "analysis/diversity/overall.h"
#include "analysis/report/sections.h"
#include "analysis/summary/bloodlines.h"
#include "analysis/summary/estimates.h"
#include "analysis/summary/goal.h"
#include "analysis/summary/side_by_side.h"

static void
stack_hues(const hs_chapter_t *chapter)
{
    hs_area_t areas[HS_NUM_HUES];
    hs_phrase_t names[HS_NUM_HUES];
    hs_curve_t total = { 0 };
    size_t count = 0;
    for (size_t hue = 0; hue < HS_NUM_HUES; hue++) {
        double from = 360.0 * (double) hue / HS_NUM_HUES, to = from + 360.0 / HS_NUM_HUES, sum = 0;
        hs_tint_t tint = hs_hsl((float) (from + to) / 2, 0.65F, 0.55F);
        names[count] = hs_phrase("%s to %s", hs_hue_name(from), hs_hue_name(to));
        areas[count] =
            (hs_area_t){ names[count].text,
                         { (uint8_t) tint.red, (uint8_t) tint.green, (uint8_t) tint.blue },
                         hs_chapter_curve(chapter, HS_DATA_HUE_HORSES, hue) };
        for (size_t i = 0; i < chapter->x_axis.count; i++) {
            total.at[i] += areas[count].shares.at[i];
            sum += areas[count].shares.at[i];
        }
        count += sum > 0;
    }
    for (size_t i = 0; i < count * chapter->x_axis.count; i++) {
        /* A herd's hues go together, so each herd counts once. */
        double herds =
            hs_view_number(&chapter->view, HS_DATA_LIVING, chapter->records[i / count], 0);
        double share = areas[i % count].shares.at[i / count] / total.at[i / count];
        hs_curve_set(&areas[i % count].shares, i / count,
                     (hs_estimate_t){ share, hs_binomial_estimate(share * herds, herds).error });
    }
    if (count > 0) {
        const hs_gene_t *gene = chapter->view.scenario->catalogue->tracked[HS_TRACKED_HUE];
        g_autofree char *title = g_strconcat("Hues among the horses that show ", gene->name, NULL);
        hs_chart_stack(chapter->page, title, &chapter->x_axis, areas, count);
    }
}

void
hs_show_bloodlines(const hs_chapter_t *chapter)
{
    const hs_herd_view_t *view = &chapter->view;
    hs_output_t to = chapter->report->to;
    if (!view->scenario->bloodlines) {
        return;
    }
    g_auto(hs_traces_t) traces = hs_traces_read(chapter, HS_DATA_NUMBER_VALUE);
    bool changes = chapter->x_axis.count > 1;
    hs_describe_hues(view, to);
    if (hs_chapter_topic(chapter, "hues", "Hue lines")) {
        if (changes) {
            hs_chart_replicates(chapter, &traces, HS_NUMBER_HUE_LINES, 1,
                                (hs_chart_t){ "Hue lines left in a herd", .plain_numbers = true,
                                              .from_zero = true });
            stack_hues(chapter);
        }
        hs_page_close(chapter->page);
    }
    hs_describe_numbers(view, to);
    if (hs_chapter_topic(chapter, "body", "Body numbers")) {
        hs_page_open(chapter->page, "grid");
        for (size_t number = 0; changes && number < HS_NUM_NUMBERS; number++) {
            const char *title = hs_number_title(view, number);
            if (title != NULL) {
                hs_chart_replicates(chapter, &traces, number, hs_number_unit(number),
                                    (hs_chart_t){ title, .plain_numbers = true });
            }
        }
        hs_page_close(chapter->page);
        hs_page_close(chapter->page);
    }
}

/* The share of replicates that had reached the goal, by the dataset's bins, up to the last that
 * did. */
static void
chart_goal(const hs_chapter_t *chapter, hs_dataset_t dataset, const char *x_title)
{
    const double *counts = hs_view_goal_counts(&chapter->view, dataset);
    const hs_array_t *bins = hs_view_array(&chapter->view, hs_datasets[dataset].axes[0]);
    size_t end = bins->size;
    while (end > 2 && counts[end - 1] == 0) {
        end--;
    }
    hs_x_axis_t x_axis = { MIN(end, HS_CHART_POINTS), .title = x_title };
    hs_curve_t reached = { 0 };
    double sum = 0;
    for (size_t i = 0, bin = 0; x_axis.count > 1 && i < x_axis.count; i++) {
        for (; bin <= i * (end - 1) / (x_axis.count - 1); bin++) {
            sum += counts[bin];
        }
        x_axis.places.at[i] = bin < bins->size ? bins->numbers[bin] - 1 : bins->numbers[bin - 1];
        hs_curve_set(&reached, i, hs_herds_estimate(&chapter->view, sum));
    }
    if (sum > 0) {
        g_autofree char *title = g_strdup_printf("Herds that have reached it, by %s", x_title);
        hs_chart_lines(chapter->page,
                       &(hs_chart_t){ title, &x_axis, .num_lines = 1, .lines = { &reached } });
    }
}

void
hs_show_goal(const hs_chapter_t *chapter)
{
    hs_describe_goal(&chapter->view, chapter->report->to);
    if (!hs_chapter_topic(chapter, "goal", "The goal")) {
        return;
    }
    if (chapter->view.scenario->replicates > 1) {
        hs_page_open(chapter->page, "grid");
        chart_goal(chapter, HS_DATA_GOAL_BY_GENERATION, "generation");
        chart_goal(chapter, HS_DATA_GOAL_BY_FOALS, "foals born");
        hs_page_close(chapter->page);
    }
    hs_page_close(chapter->page);
}

static void
chart_metric(hs_page_t *page, const hs_comparison_t *table, const hs_metric_t *column)
{
    double longest = 0;
    HS_FOR_EACH (const hs_compared_t, row, table->rows) {
        longest = fmax(longest, hs_comparison_value(row, column));
    }
    hs_bars_open(page, column->title);
    HS_FOR_EACH (const hs_compared_t, row, table->rows) {
        hs_phrase_t value = hs_comparison_text(row, column);
        hs_bar(page, row->name, hs_comparison_value(row, column) / longest, 0,
               *value.text != '\0' ? value.text : "–");
    }
    hs_bars_close(page, NULL, NULL);
}

static void
chart_fst(const hs_chapter_t *chapter)
{
    const hs_array_t *fst = hs_view_array(&chapter->view, HS_DATA_FST);
    if (fst->size == 0 || chapter->x_axis.count < 2) {
        return;
    }
    hs_curve_t curve = { 0 };
    for (size_t i = 0; i < chapter->x_axis.count; i++) {
        double value = fst->numbers[chapter->records[i]];
        curve.at[i] = value < 0 ? 0 : value;
    }
    hs_chapter_set_errors(chapter, &curve, hs_fst_estimate);
    hs_chart_lines(chapter->page,
                   &(hs_chart_t){ "How far apart the herds are (Fst)", &chapter->x_axis,
                                  .plain_numbers = true, .from_zero = true, .num_lines = 1,
                                  .lines = { &curve } });
}

/* Bars for those of the topic's figures that the lead would tell. */
static void
chart_metrics(hs_page_t *page, const hs_comparison_t *table, hs_metric_topic_t topic)
{
    enum { MOST_ROWS = 40, MOST_CHARTS = 6 };
    size_t charts = 0;
    hs_page_open(page, "grid");
    HS_FOR_EACH_POINTER (const hs_metric_t, column, table->columns) {
        if (column->topic == topic && column->subject != NULL && table->rows->len <= MOST_ROWS &&
            hs_metric_differs(table, column) && charts++ < MOST_CHARTS) {
            chart_metric(page, table, column);
        }
    }
    hs_page_close(page);
}

void
hs_show_comparison(const hs_chapter_t *first, const hs_comparison_t *table)
{
    hs_answer_t *answer = first->report->to.answer;
    hs_chapter_section(first, "compared",
                       table->swept ? "The variants side by side" : "The herds side by side");
    hs_describe_programmes(table, answer);
    for (hs_metric_topic_t topic = 0; topic < HS_NUM_METRIC_TOPICS; topic++) {
        hs_describe_metrics(table, topic, answer);
        hs_chapter_flush(first);
        chart_metrics(first->page, table, topic);
    }
    hs_describe_compared_colours(table, answer);
    hs_describe_distance(table, first->report->to);
    hs_chapter_flush(first);
    if (!table->swept) {
        chart_fst(first);
    }
    hs_page_close(first->page);
}
