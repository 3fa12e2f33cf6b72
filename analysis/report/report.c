/* The order of a report, and how much room each herd gets. */
#include "analysis/report/report.h"

#include "analysis/checks/verdict.h"
#include "analysis/report/sections.h"
#include "analysis/summary/compare.h"
#include "analysis/summary/goal.h"
#include "analysis/summary/headlines.h"
#include "analysis/summary/setting.h"
#include "analysis/summary/verdicts.h"
#include "core/game/game.h"
#include "core/text/atomic_file.h"

/* With many herds or variants, the later ones get less, so that the page stays quick and small. */
enum {
    GENE_BYTES = 1800000, /* of a lone herd; several share half of it */
    FULL_BYTES = 2000000, /* past this size of page, a herd gets only its colours */
    MOST_BYTES = 2500000, /* and past this, nothing */
    MOST_IN_FULL = 8,
    MOST_IN_LEAD = 4,
    MOST_ROWS = 12
};
static const double THEORY_WORK = 3e7, READING = 2e7;

char *
hs_report_path(const char *results_path)
{
    size_t stem = strlen(results_path) - (g_str_has_suffix(results_path, ".h5") ? 3 : 0);
    return g_strdup_printf("%.*s.html", (int) stem, results_path);
}

static void
show_lead(hs_report_t *report)
{
    hs_results_t *results = report->results;
    hs_herd_view_t first = hs_view(results, 0, 0);
    hs_answer_t *answer = report->to.answer;
    size_t num_herds = first.scenario->num_herds;
    bool swept = results->study->sweep_fields != NULL;
    if (swept) {
        hs_describe_sweep_setting(&first, report->to);
    } else if (num_herds == 1) {
        hs_describe_setting(&first, report->to);
    }
    hs_page_open(report->page, "setting");
    hs_page_answer(report->page, answer);
    hs_page_close(report->page);

    hs_page_open(report->page, "lead");
    hs_describe_pool_warnings(results->study, answer);
    if (swept || num_herds > MOST_IN_LEAD) {
        hs_describe_sweep_headlines(results, answer);
    } else if (num_herds == 1) {
        hs_describe_endings(&first, report->to);
        hs_describe_headlines(&first, report->to);
    }
    if (!swept && num_herds > MOST_IN_LEAD) {
        hs_describe_goal_headline(&first, false, answer);
    }
    hs_describe_checks_headline(results, answer);
    for (size_t herd = 0; !swept && num_herds > 1 && num_herds <= MOST_IN_LEAD && herd < num_herds;
         herd++) {
        hs_herd_view_t view = hs_view(results, 0, herd);
        hs_answer_heading(answer, "Herd %s", view.own->name);
        hs_describe_endings(&view, report->to);
        hs_describe_headlines(&view, report->to);
    }
    hs_page_answer(report->page, answer);
    hs_page_close(report->page);
}

static void
show_herd(const hs_chapter_t *chapter, bool in_full)
{
    hs_show_survival(chapter);
    if (!hs_view_has_horses(&chapter->view)) {
        return;
    }
    if (in_full) {
        hs_show_pictures(chapter);
    }
    hs_show_colours(chapter);
    if (in_full) {
        hs_show_genes(chapter);
        hs_show_carriers(chapter);
        hs_show_foals(chapter);
        hs_show_diversity(chapter);
        hs_show_bloodlines(chapter);
    }
}

/* One of several, folded under its name. */
static void
show_folded(hs_report_t *report, size_t point, size_t herd, size_t number, bool in_full)
{
    const hs_study_t *study = report->results->study;
    hs_phrase_t id = hs_phrase("herd%zu-", number + 1);
    hs_chapter_t chapter = hs_chapter(report, point, herd, id.text);
    const hs_herd_view_t *view = &chapter.view;
    g_autofree char *settings = hs_point_text(study, point);
    g_autofree char *name = g_strdup_printf("Herd %s", view->own->name);
    bool named = view->scenario->num_herds > 1;
    bool open = number == 0 && study->sweep_fields == NULL;
    hs_page_fold(report->page, "group", open, named ? name : settings, named ? settings : "");
    hs_describe_setting(view, report->to);
    if (study->sweep_fields != NULL || view->scenario->num_herds > MOST_IN_LEAD) {
        hs_describe_endings(view, report->to);
        hs_describe_headlines(view, report->to);
    }
    hs_chapter_flush(&chapter);
    if (study->sweep_fields != NULL && view->scenario->goal.herd == herd) {
        hs_show_goal(&chapter);
    }
    show_herd(&chapter, in_full);
    hs_page_close(report->page);
}

static void
show_each(hs_report_t *report)
{
    const hs_study_t *study = report->results->study;
    size_t count = 0;
    HS_FOR_EACH_POINTER (const hs_scenario_t, scenario, study->points) {
        count += scenario->num_herds;
    }
    hs_page_section(report->page, "each",
                    study->sweep_fields != NULL ? "Each variant" : "Each herd");
    size_t shares = CLAMP(count, 1, MOST_IN_FULL), shown = 0, full = 0;
    const GString *html = report->page->html;
    report->reading /= (double) shares;
    report->gene_bytes /= 2 * shares;
    for (size_t point = 0; point < study->points->len; point++) {
        const hs_scenario_t *scenario = study->points->pdata[point];
        for (size_t herd = 0; herd < scenario->num_herds && html->len < MOST_BYTES; herd++) {
            bool in_full = shown < shares && html->len < FULL_BYTES;
            report->theory_work = THEORY_WORK / (double) shares;
            show_folded(report, point, herd, shown++, in_full);
            full += in_full;
        }
    }
    if (full < count) {
        hs_page_hint(report->page,
                     "To keep the page small, only the first %zu are shown in full%s. 'herdsim "
                     "export' gives the numbers of all %s.",
                     full, shown < count ? ", and the last are left out" : "",
                     hs_count_text(count).text);
    }
    hs_page_close(report->page);
}

/* A check's interval, drawn against its tolerance. */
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

static void
show_checks(hs_report_t *report)
{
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
    for (size_t i = 0; i < 2 * total && drawn < HS_MAX_CHECKS; i++) {
        const hs_stored_check_t *stored = &g_array_index(checks, hs_stored_check_t, i % total);
        if ((stored->verdict == HS_PASS) == (i >= total)) {
            show_check(report->page, stored);
            drawn++;
        }
    }
    if (total > HS_MAX_CHECKS) {
        hs_page_hint(report->page, "'herdsim export FILE.h5 checks' lists all %s.",
                     hs_count_text(total).text);
    }
    hs_page_close(report->page);
}

static char *
fingerprint_text(const hs_results_t *results)
{
    return g_strdup_printf("Its fingerprint is %s-%" G_GUINT64_FORMAT ".", results->fingerprint,
                           results->seed);
}

bool
hs_report_is_of(const hs_results_t *results, const char *path)
{
    g_autofree char *mark = results->fingerprint != NULL ? fingerprint_text(results) : NULL;
    g_autofree char *page = NULL;
    return mark != NULL && g_file_get_contents(path, &page, NULL, NULL) &&
           strstr(page, mark) != NULL;
}

static void
show_provenance(hs_report_t *report)
{
    enum { MOST_QUOTED_BYTES = 200000 };
    const hs_results_t *results = report->results;
    hs_page_t *page = report->page;
    hs_page_section(page, "repeat", "To repeat the run");
    g_autofree char *scenario = g_shell_quote(results->study->path);
    g_autoptr(GString) command = g_string_new("");
    g_string_printf(command, "herdsim run %s --seed %" G_GUINT64_FORMAT, scenario, results->seed);
    for (char **path = results->study->gene_paths; path != NULL && *path != NULL; path++) {
        g_autofree char *quoted = g_shell_quote(*path);
        g_string_append_printf(command, " --genes %s", quoted);
    }
    const hs_game_t *game = results->study->catalogue->game;
    if (game != NULL) {
        g_autofree char *quoted = g_shell_quote(results->sources->game);
        g_string_append_printf(command, " --game %s", quoted);
    }
    hs_page_put(page, "code", "text", command->str);
    if (game != NULL) {
        g_autofree char *title = hs_game_title(game);
        hs_page_hint(
            page, "The game was %s. The results file holds those of its files that the run used.",
            title);
    }
    g_autofree char *mark = results->fingerprint != NULL ? fingerprint_text(results) : g_strdup("");
    hs_page_hint(page,
                 "It was run with herdsim %s, and these files. The same seed gives the same horses "
                 "on any machine. %s",
                 results->version, mark);
    size_t quoted = 0, left_out = 0;
    for (size_t i = 0; i < results->sources->paths->len; i++) {
        const char *path = results->sources->paths->pdata[i];
        const char *text = results->sources->texts->pdata[i];
        if (quoted + strlen(text) > MOST_QUOTED_BYTES) {
            left_out++;
            continue;
        }
        size_t before = page->html->len;
        hs_page_fold(page, "", g_str_equal(path, results->study->path), path, "");
        hs_page_put(page, "code", "text", text);
        hs_page_close(page);
        quoted += page->html->len - before;
    }
    if (left_out > 0) {
        hs_page_hint(page, "The results file holds %zu more, too long to show here.", left_out);
    }
    hs_page_close(page);
}

bool
hs_report_write(hs_results_t *results, const char *path, bool replace, GError **error)
{
    const hs_study_t *study = results->study;
    g_autoptr(hs_answer_t) answer = hs_answer_new();
    g_auto(hs_gallery_t) gallery = hs_gallery(study->catalogue);
    hs_output_t to = { answer, answer->data, MOST_ROWS };
    hs_page_t *page = hs_page_new(study->name);
    hs_report_t report = { page, results, gallery, to, THEORY_WORK, READING, GENE_BYTES };
    show_lead(&report);
    hs_page_start_contents(page);
    hs_chapter_t first = hs_chapter(&report, 0, 0, "");
    if (study->sweep_fields == NULL) {
        hs_show_goal(&first);
    }
    if (study->sweep_fields == NULL && first.view.scenario->num_herds == 1) {
        show_herd(&first, true);
    } else {
        hs_show_comparison(&first);
        show_each(&report);
    }
    show_checks(&report);
    hs_describe_caveats(&first.view, to);
    if (hs_chapter_topic(&first, "notes", "Notes")) {
        hs_page_close(page);
    }
    show_provenance(&report);
    g_autoptr(GBytes) html = hs_page_finish(page);
    return hs_results_check(results, error) &&
           hs_file_write(path, results->sources, g_bytes_get_data(html, NULL),
                         g_bytes_get_size(html), replace, error);
}
