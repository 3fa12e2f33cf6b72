#include "analysis/checks/verdict.h"
#include "analysis/report/sections.h"
#include "analysis/summary/verdicts.h"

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
show_check(hs_page_t *page, const hs_stored_check_t *stored)
{
    g_autofree char *title = hs_check_title(stored);
    hs_page_open(page, "check", "verdict", hs_verdict_names[stored->verdict], "name", title);
    if (stored->check != NULL) {
        g_autofree char *finding = hs_check_finding(stored);
        hs_page_put(page, "sentence", "text", finding);
        if (isfinite(stored->numbers[HS_CHECK_OBSERVED])) {
            draw_interval(page, *stored->check, stored->numbers);
        }
    }
    hs_page_put(page, stored->check != NULL ? "hint" : "sentence", "text", stored->explanation);
    hs_page_close(page);
}

void
hs_show_checks(hs_report_t *report)
{
    enum { MOST_DRAWN = HS_MAX_CHECKS };
    g_autoptr(GArray) checks = hs_stored_checks(report->results);
    size_t total = checks->len, drawn = 0;
    if (total == 0) {
        return;
    }
    hs_page_section(report->page, "checks", "Checks");
    hs_page_hint(report->page,
                 "The shaded box is what a claim allows, the dot is what was seen, and the bar is "
                 "where the true rate lies. A check passes if the bar is inside the box. It fails "
                 "if the bar is wholly outside, or on one exception to a claim of none or all.");
    /* Those that did not pass come first. */
    for (size_t i = 0; i < 2 * total && drawn < MOST_DRAWN; i++) {
        const hs_stored_check_t *stored = &g_array_index(checks, hs_stored_check_t, i % total);
        if ((stored->verdict == HS_PASS) == (i >= total)) {
            show_check(report->page, stored);
            drawn++;
        }
    }
    if (total > MOST_DRAWN) {
        hs_page_hint(report->page, "'herdsim export FILE.h5 checks' lists all %s.",
                     hs_count_text(total).text);
    }
    hs_page_close(report->page);
}
