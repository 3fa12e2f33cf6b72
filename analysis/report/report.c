/* The order of a report, and how much room each herd gets. */
#include "analysis/report/report.h"

#include "analysis/checks/verdict.h"
#include "analysis/report/command.h"
#include "analysis/report/sections.h"
#include "analysis/starter/starter.h"
#include "analysis/summary/drift.h"
#include "analysis/summary/goal.h"
#include "analysis/summary/headlines.h"
#include "analysis/summary/setting.h"
#include "analysis/summary/side_by_side.h"
#include "analysis/summary/summary.h"
#include "core/game/game.h"
#include "core/text/atomic_file.h"

/* Several herds or variants share the page's room, so that it stays quick and small. */
enum {
    GENE_BYTES = 1500000, /* of a lone herd; several share half of it */
    PAGE_BYTES = 2600000,
    MOST_BYTES = 2950000, /* past this, a variant has only its command */
    TABLES_BYTES = 12000, /* about what a variant takes without pictures and charts */
    PAGE_ROWS = 1200,     /* of each kind of table */
    FEWEST_ROWS = 12,
    PAGE_PAINTED = 48,
    MOST_IN_DETAIL = 3, /* variants with pictures of full size */
    MOST_PAINTED = 12,
    ROW = 6,
    FEWEST_PAINTED = 2
};
static const double THEORY_WORK = 3e7, READING = 2e7;

char *
hs_report_path(const char *results_path, uint64_t variant)
{
    size_t stem = strlen(results_path) - (g_str_has_suffix(results_path, ".h5") ? 3 : 0);
    return g_strdup_printf("%.*s%s.html", (int) stem, results_path,
                           variant > 0 ? hs_phrase("-%" G_GUINT64_FORMAT, variant).text : "");
}

/* `comparison` is NULL on a page of one herd. The points that do not fit go to `rest`. */
static void
show_lead(const hs_chapter_t *first, const hs_comparison_t *comparison, hs_answer_t *rest)
{
    hs_output_t to = first->report->to;
    if (comparison != NULL) {
        hs_describe_shared_setting(comparison, to.answer);
    } else {
        hs_describe_setting(&first->view, to);
    }
    hs_page_open(first->page, "setting");
    hs_chapter_flush(first);
    hs_page_close(first->page);
    hs_page_open(first->page, "lead");
    hs_describe_pool_warnings(first->view.results->study, to.answer);
    hs_describe_in_short(&first->view, comparison, to, rest);
    hs_chapter_flush(first);
    hs_page_close(first->page);
}

/* A section of what has just been described, if anything. */
static void
show_topic(const hs_chapter_t *chapter, const char *id, const char *title)
{
    if (hs_chapter_topic(chapter, id, title)) {
        hs_page_close(chapter->page);
    }
}

static void
show_findings(const hs_chapter_t *chapter, hs_answer_t *findings)
{
    hs_answer_move(findings, 0, chapter->report->to.answer);
    show_topic(chapter, "findings", "More findings");
}

static void
show_herd(const hs_chapter_t *chapter, hs_answer_t *findings)
{
    bool has_horses = hs_view_has_horses(&chapter->view);
    hs_show_goal(chapter);
    hs_show_survival(chapter);
    if (has_horses) {
        hs_show_pictures(chapter);
        hs_show_new_looks(chapter);
    }
    show_findings(chapter, findings);
    if (has_horses) {
        hs_show_colours(chapter);
        hs_show_genes(chapter);
        hs_show_carriers(chapter);
        hs_show_foals(chapter);
        hs_show_diversity(chapter);
        hs_describe_drift(&chapter->view, chapter->report->to);
        show_topic(chapter, "drift", "Drift, gene by gene");
        hs_show_bloodlines(chapter);
    }
}

/* One of several, folded under its name. It leaves room for the tables of the `later` ones. */
static void
show_variant(hs_report_t *report, const hs_compared_t *row, size_t index, size_t later)
{
    hs_page_t *page = report->page;
    hs_phrase_t id = hs_phrase("%s-", hs_variant_id(index).text);
    hs_chapter_t chapter = hs_chapter(report, row->view.point, row->view.herd, id.text);
    bool fits = hs_page_bytes(page) < MOST_BYTES;
    bool drawn = hs_page_bytes(page) + (uint64_t) later * TABLES_BYTES < PAGE_BYTES;
    hs_page_open(page, "anchor", "id", hs_variant_id(index).text);
    hs_page_fold(page, "group", false, row->name, "");
    hs_page_put(page, "back", "id", "compared", "title", "Side by side");
    if (fits) {
        g_autoptr(hs_answer_t) tables = hs_answer_new();
        hs_describe_setting(&row->view, report->to);
        hs_describe_endings(&row->view, report->to);
        hs_describe_headlines(&row->view, report->to, tables);
        hs_chapter_flush(&chapter);
        if (drawn) {
            show_herd(&chapter, tables);
        } else {
            hs_answer_move(tables, 0, report->to.answer);
            hs_describe_herd_tables(&row->view, report->to);
            hs_describe_goal(&row->view, report->to);
            hs_chapter_flush(&chapter);
        }
    }
    hs_page_hint(
        page,
        drawn ? "Its own page has every picture, row and gene:"
        : fits
            ? "This page has room only for its tables. Its own has its pictures, charts and genes:"
            : "This page has no more room. Its own has all its sections:");
    hs_page_command(
        page,
        HS_NAMES("report", report->results->path, "--variant", hs_phrase("%zu", index + 1).text),
        NULL, NULL);
    hs_page_close(page);
    hs_page_close(page);
}

static void
show_each(hs_report_t *report, const hs_comparison_t *comparison)
{
    size_t count = comparison->rows->len;
    hs_page_section(report->page, "each", comparison->swept ? "Each variant" : "Each herd");
    report->reading /= (double) count;
    report->gene_bytes /= 2 * count;
    report->painted = CLAMP(PAGE_PAINTED / count, FEWEST_PAINTED, MOST_PAINTED);
    report->painted -= report->painted > ROW ? report->painted % ROW : 0;
    report->to.most_rows = MAX(PAGE_ROWS / count / count, FEWEST_ROWS);
    for (size_t i = 0; i < count; i++) {
        report->theory_work = THEORY_WORK / (double) count;
        size_t before = hs_page_bytes(report->page);
        show_variant(report, hs_comparison_row(comparison, i), i, count - 1 - i);
        /* If the rest would not fit at this size, they get less. */
        if (before + (uint64_t) (hs_page_bytes(report->page) - before) * (count - i) > PAGE_BYTES) {
            report->painted = MAX(report->painted / 2, 1);
            report->gene_bytes /= 2;
        }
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
        hs_page_hint(report->page, "This lists all %s:", hs_count_text(total).text);
        hs_page_command(report->page, HS_NAMES("export", report->results->path, "checks"), NULL,
                        NULL);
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
    g_auto(GStrv) scenario = hs_starter_arguments(results->study, results->sources);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "run");
    g_strv_builder_addv(builder, (const char **) scenario);
    g_strv_builder_add_many(builder, "--seed", hs_phrase("%" G_GUINT64_FORMAT, results->seed).text,
                            NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    const hs_game_t *game = results->study->catalogue->game;
    hs_page_command(page, (const char *const *) words,
                    (const char *const *) results->study->gene_paths,
                    game != NULL ? results->sources : NULL);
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
        bool is_scenario = g_str_equal(path, results->study->path);
        bool is_default = is_scenario && hs_starter_is_default(results->study);
        hs_page_fold(page, "source", is_scenario && !is_default,
                     is_default ? "The default scenario" : path, "");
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
hs_report_write(hs_results_t *results, uint64_t variant, const char *path, bool replace,
                GError **error)
{
    const hs_study_t *study = results->study;
    g_autoptr(hs_comparison_t) all = hs_compare(results);
    if (variant > all->rows->len) {
        return hs_fail(error, "--variant: %s has %u, counted from 1.", results->path,
                       all->rows->len);
    }
    const hs_compared_t *row = hs_comparison_row(all, variant > 0 ? (size_t) variant - 1 : 0);
    const hs_comparison_t *comparison = variant == 0 && hs_has_variants(study) ? all : NULL;
    g_autofree char *title = g_strconcat(
        study->name, comparison == NULL && *row->name != '\0' ? ": " : NULL, row->name, NULL);
    g_autoptr(hs_answer_t) answer = hs_answer_new();
    g_autoptr(hs_answer_t) findings = hs_answer_new();
    g_auto(hs_gallery_t) gallery = hs_gallery(study->catalogue);
    if (comparison != NULL && comparison->rows->len > MOST_IN_DETAIL) {
        hs_gallery_shrink(&gallery);
    }
    hs_output_t to = { answer, answer->data, SIZE_MAX };
    hs_page_t *page = hs_page_new(title);
    hs_report_t report = { page,        results, gallery,    to,
                           THEORY_WORK, READING, GENE_BYTES, MOST_PAINTED };
    hs_chapter_t first = hs_chapter(&report, row->view.point, row->view.herd, "");
    show_lead(&first, comparison, findings);
    hs_page_start_contents(page);
    if (comparison == NULL) {
        show_herd(&first, findings);
    } else {
        hs_show_comparison(&first, comparison);
        hs_describe_herds_apart(&first.view, to);
        show_topic(&first, "apart", "Where the herds differ");
        show_findings(&first, findings);
        show_each(&report, comparison);
    }
    show_checks(&report);
    hs_describe_caveats(&first.view, to);
    show_topic(&first, "notes", "Notes");
    show_provenance(&report);
    g_autoptr(GBytes) html = hs_page_finish(page);
    return hs_results_check(results, error) &&
           hs_file_write(path, results->sources, g_bytes_get_data(html, NULL),
                         g_bytes_get_size(html), replace, error);
}
