/* Each check's interval, drawn against its tolerance. */
#include "analysis/checks/verdict.h"
#include "analysis/report/sections.h"
#include "core/text/share.h"

static void
draw_interval(hs_page_t *page, hs_check_t check, const double *numbers)
{
    double expected = numbers[HS_CHECK_EXPECTED], seen = numbers[HS_CHECK_OBSERVED];
    /* The scenario may have left it to theory. */
    check.expect = expected;
    hs_interval_t allowed = hs_check_range(&check);
    double from = allowed.low, to = allowed.high;
    double low = fmin(numbers[HS_CHECK_LOW], seen), high = fmax(numbers[HS_CHECK_HIGH], seen);
    double span = fmax(fmax(to, high) - fmin(from, low), 1e-12);
    double left = fmin(from, low) - 0.1 * span;
    span *= 1.2;

    g_autofree char *claim = g_strconcat(
        "the claim allows ", hs_between_text(from, to, (double[]){ low, high }).text, NULL);
    g_autofree char *found = g_strconcat(
        "the true rate is ", hs_between_text(low, high, (double[]){ from, to }).text, NULL);
    g_autofree char *words = g_strdup_printf("%s; %s", claim, found);
    double at_claim = (expected - left) / span, at_seen = (seen - left) / span;
    hs_page_put(page, "interval", "words", words, "from", hs_place_text((from - left) / span).text,
                "width", hs_place_text((to - from) / span).text, "claim",
                hs_place_text(at_claim).text, "low", hs_place_text((low - left) / span).text,
                "high", hs_place_text((high - left) / span).text, "seen",
                hs_place_text(at_seen).text, "claim text", claim, "seen text", found);
}

static void
show_check(hs_page_t *page, const hs_herd_view_t *view, size_t index)
{
    const char *word = hs_view_array(view, HS_DATA_CHECK_VERDICT)->texts[index];
    g_autofree char *point = hs_point_text(view->results->study, view->point);
    g_autofree char *name = g_strdup_printf(*point != '\0' ? "%s (%s)" : "%s%s",
                                            hs_scenario_check(view->scenario, index)->name, point);
    hs_page_open(page, "check", "verdict", word, "name", name);
    g_autofree char *finding = hs_check_finding(view, index);
    hs_page_put(page, "sentence", "text", finding);
    double numbers[HS_NUM_CHECK_NUMBERS];
    for (size_t i = 0; i < HS_NUM_CHECK_NUMBERS; i++) {
        numbers[i] = hs_view_array(view, hs_check_datasets[i])->numbers[index];
    }
    if (isfinite(numbers[HS_CHECK_OBSERVED])) {
        draw_interval(page, *hs_scenario_check(view->scenario, index), numbers);
    }
    hs_page_hint(page, "%s", hs_view_array(view, HS_DATA_CHECK_EXPLANATION)->texts[index]);
    hs_page_close(page);
}

/* Shows those with or without a pass, up to a number, and returns how many there are. */
static size_t
show_some(hs_report_t *report, bool passed, size_t most)
{
    size_t count = 0;
    for (size_t point = 0; point < report->results->study->points->len; point++) {
        hs_herd_view_t view = hs_view(report->results, point, 0);
        for (char **fault = hs_view_array(&view, HS_DATA_SELF_TEST)->texts;
             !passed && *fault != NULL; fault++) {
            if (**fault != '\0' && count++ < most) {
                hs_page_open(report->page, "check", "verdict", hs_verdict_names[HS_FAIL], "name",
                             "the founders match their pool");
                hs_page_put(report->page, "sentence", "text", *fault);
                hs_page_close(report->page);
            }
        }
        for (size_t i = 0; i < view.scenario->checks->len; i++) {
            const char *word = hs_view_array(&view, HS_DATA_CHECK_VERDICT)->texts[i];
            if ((strcmp(word, hs_verdict_names[HS_PASS]) == 0) == passed && count++ < most) {
                show_check(report->page, &view, i);
            }
        }
    }
    return count;
}

void
hs_show_checks(hs_report_t *report)
{
    enum { MOST_DRAWN = HS_MAX_CHECKS };
    size_t total = show_some(report, false, 0) + show_some(report, true, 0);
    if (total == 0) {
        return;
    }
    hs_page_section(report->page, "checks", "Checks");
    hs_page_hint(report->page,
                 "The shaded box is what a claim allows, the dot is what was seen, and the bar is "
                 "where the true rate lies. A check passes if the bar is inside the box. It fails "
                 "if the bar is wholly outside, or on one exception to a claim of none or all.");
    size_t drawn = show_some(report, false, MOST_DRAWN);
    show_some(report, true, MOST_DRAWN - MIN(drawn, MOST_DRAWN));
    if (total > MOST_DRAWN) {
        hs_page_hint(report->page, "'herdsim export FILE.h5 checks' lists all %s.",
                     hs_count_text(total).text);
    }
    hs_page_close(report->page);
}
