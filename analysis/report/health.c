#include "analysis/diversity/overall.h"
#include "analysis/report/sections.h"
#include "analysis/report/theory.h"
#include "analysis/summary/alleles.h"
#include "analysis/summary/bloodlines.h"
#include "analysis/summary/foals.h"
#include "analysis/summary/genes.h"
#include "core/catalogue/gene_words.h"

enum { MOST_BARS = 8 };

static void
chart_carriers(const hs_chapter_t *chapter, const GArray *list, int end)
{
    const hs_herd_view_t *view = &chapter->view;
    const hs_carriers_t *rows = (const hs_carriers_t *) list->data;
    size_t count = MIN(list->len, MOST_BARS);
    double longest = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        longest = fmax(longest, rows[i / 2].showing[i % 2].value + rows[i / 2].hidden[i % 2].value);
    }
    hs_bars_open(chapter->page, hs_generation_title(view, end ? view->last : view->first).text);
    for (size_t i = 0; i < count; i++) {
        hs_phrase_t value = hs_phrase("%s + %s", hs_known_percent_text(rows[i].showing[end]).text,
                                      hs_known_percent_text(rows[i].hidden[end]).text);
        g_autofree char *title = hs_gene_title(rows[i].gene);
        hs_bar(chapter->page, title, rows[i].showing[end].value / longest,
               rows[i].hidden[end].value / longest, value.text);
    }
    hs_bars_close(chapter->page, "show it", "carry it unseen");
}

void
hs_show_carriers(const hs_chapter_t *chapter)
{
    const hs_herd_view_t *view = &chapter->view;
    g_autoptr(GArray) list = hs_view_carriers(view);
    hs_chapter_section(chapter, "carriers", "Hidden carriers");
    if (list->len == 0) {
        hs_page_put(chapter->page, "sentence", "text",
                    "No horse carries a coat or health gene without showing it, at the start or at "
                    "the end.");
        hs_page_close(chapter->page);
        return;
    }
    hs_page_hint(chapter->page,
                 "A carrier holds an allele that it does not express, and can pass it on. A horse "
                 "counts as showing a gene even if grey or white covers it.");
    hs_page_open(chapter->page, "grid");
    for (int end = 0; end <= (view->last > view->first); end++) {
        chart_carriers(chapter, list, end);
    }
    hs_page_close(chapter->page);
    if (list->len > MOST_BARS) {
        hs_phrase_t title = hs_phrase("All %u genes that have carriers", list->len);
        hs_page_fold(chapter->page, "", false, title.text, "");
        hs_output_t to = chapter->report->to;
        hs_describe_carriers(view, (hs_output_t){ to.answer, to.data, list->len });
        hs_chapter_flush(chapter);
        hs_page_close(chapter->page);
    }
    hs_page_close(chapter->page);
}

/* A dataset's share of the foals that were conceived, or else born, up to each place from the last.
 */
static hs_curve_t
foal_curve(const hs_chapter_t *chapter, hs_dataset_t dataset, size_t label, hs_estimate_t overall)
{
    const hs_herd_view_t *view = &chapter->view;
    hs_curve_t curve = { 0 };
    for (size_t i = 0, record = 1; i < chapter->x_axis.count; i++) {
        double part = 0, whole = 0;
        for (; record <= chapter->records[i]; record++) {
            part += hs_view_number(view, dataset, record, label);
            whole += dataset == HS_DATA_TOTAL_SOLD
                         ? hs_view_number(view, HS_DATA_TOTAL_BORN, record, 0)
                         : hs_view_conceived(view, record);
        }
        hs_curve_set(&curve, i, hs_passing_rate(overall, part, whole));
    }
    return curve;
}

static void
chart_foals(const hs_chapter_t *chapter)
{
    const hs_herd_view_t *view = &chapter->view;
    g_autoptr(hs_stored_foals_t) kept = hs_stored_foals_new(view);
    g_auto(hs_lost_foals_t) lost = hs_view_lost_foals(view, kept);
    hs_curve_t curves[HS_CHART_COLOURS];
    hs_chart_t chart = { "Share of foals lost, by cause", &chapter->x_axis,
                         .num_lines = MIN(lost.causes->len, HS_CHART_COLOURS) };
    for (size_t i = 0; i < chart.num_lines; i++) {
        const hs_loss_t *loss = &g_array_index(lost.causes, hs_loss_t, i);
        curves[i] = foal_curve(chapter, HS_DATA_LOST_BY_GENE, loss->label,
                               (hs_estimate_t){ loss->share, loss->error });
        chart.lines[i] = &curves[i];
        chart.names[i] = loss->name;
    }
    if (chart.num_lines > 0) {
        hs_chart_lines(chapter->page, &chart);
    }
    if (hs_view_foals(view).sold > 0) {
        hs_curve_t sold = foal_curve(chapter, HS_DATA_TOTAL_SOLD, 0,
                                     hs_foals_estimate(kept, HS_SOLD_FOALS, HS_BORN_FOALS));
        hs_chart_lines(chapter->page, &(hs_chart_t){ "Share of foals sold", &chapter->x_axis,
                                                     .num_lines = 1, .lines = { &sold } });
    }
}

void
hs_show_foals(const hs_chapter_t *chapter)
{
    hs_output_t to = chapter->report->to;
    hs_describe_foals(&chapter->view, (hs_output_t){ to.answer, to.data, SIZE_MAX });
    if (hs_chapter_topic(chapter, "foals", "Foals lost")) {
        if (chapter->x_axis.count > 2) {
            chart_foals(chapter);
        }
        hs_page_close(chapter->page);
    }
}

void
hs_show_survival(const hs_chapter_t *chapter)
{
    /* Unlike the other charts, this one runs on after the last herd has ended. */
    hs_chapter_t whole = *chapter;
    size_t last = chapter->view.last;
    while (last + 1 < chapter->view.num_records &&
           hs_view_number(&chapter->view, HS_DATA_LIVING, last, 0) > 0) {
        last++;
    }
    hs_chapter_span(&whole, last);
    const hs_herd_view_t *view = &whole.view;
    double replicates = (double) view->scenario->replicates;
    if (replicates == 1 || whole.x_axis.count < 2 ||
        hs_view_number(view, HS_DATA_LIVING, view->num_records - 1, 0) == replicates) {
        return;
    }
    hs_curve_t living = hs_chapter_curve(&whole, HS_DATA_LIVING, 0);
    for (size_t i = 0; i < whole.x_axis.count; i++) {
        hs_curve_set(&living, i, hs_herds_estimate(view, living.at[i]));
    }
    hs_chapter_section(chapter, "survival", "Herds that ended");
    hs_chart_lines(chapter->page, &(hs_chart_t){ "Share of herds still going", &whole.x_axis,
                                                 .num_lines = 1, .lines = { &living } });
    hs_page_hint(
        chapter->page,
        "In every other chart, a generation's figures cover only the herds that were left.");
    hs_page_close(chapter->page);
}

static void
chart_variety(const hs_chapter_t *chapter)
{
    hs_curve_t kept = { 0 };
    double start = hs_view_diversity(&chapter->view, chapter->view.first), most = 0;
    for (size_t i = 0; i < chapter->x_axis.count; i++) {
        kept.at[i] = hs_view_diversity(&chapter->view, chapter->records[i]) / start;
        most = fmax(most, kept.at[i]);
    }
    if (start > 0) {
        hs_chapter_set_errors(chapter, &kept, hs_diversity_kept_estimate);
        hs_chart_lines(chapter->page, &(hs_chart_t){ "Variety, against the start", &chapter->x_axis,
                                                     .past_whole = most > 1.005, .num_lines = 1,
                                                     .lines = { &kept } });
    }
}

static void
chart_inbreeding(const hs_chapter_t *chapter)
{
    g_auto(hs_theory_t) theory = hs_theory(&chapter->view);
    hs_curve_t expected = { 0 };
    bool holds = hs_theory_inbreeding(&theory, chapter, &expected);
    if (chapter->view.scenario->bloodlines) {
        g_auto(hs_traces_t) traces = hs_traces_read(chapter, HS_DATA_NUMBER_VALUE);
        hs_chart_replicates(chapter, &traces, HS_NUMBER_INBREEDING, 1,
                            (hs_chart_t){ "Inbreeding", .theory = holds ? &expected : NULL });
    } else if (holds) {
        hs_chart_lines(chapter->page, &(hs_chart_t){ "Inbreeding to be expected in such a herd",
                                                     &chapter->x_axis, .theory = &expected });
    }
}

void
hs_show_diversity(const hs_chapter_t *chapter)
{
    const hs_herd_view_t *view = &chapter->view;
    hs_output_t to = chapter->report->to;
    if (chapter->x_axis.count < 2) {
        return;
    }
    hs_chapter_section(chapter, "variety", "Variety and inbreeding");
    hs_describe_variety(view, to);
    if (view->scenario->bloodlines) {
        hs_describe_descent(view, to);
    }
    hs_chapter_flush(chapter);
    hs_page_open(chapter->page, "grid");
    chart_variety(chapter);
    chart_inbreeding(chapter);
    hs_page_close(chapter->page);
    hs_page_hint(
        chapter->page,
        "Inbreeding is the chance that a horse's two copies of a gene come from the same copy in "
        "one founder.%s",
        view->scenario->bloodlines ? "" : " Add 'bloodlines: true' to the scenario to measure it.");
    hs_describe_lost_alleles(view, to);
    hs_chapter_flush(chapter);
    hs_page_close(chapter->page);
}
