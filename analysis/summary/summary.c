#include "analysis/summary/summary.h"

#include "analysis/game_remarks.h"
#include "analysis/summary/alleles.h"
#include "analysis/summary/bloodlines.h"
#include "analysis/summary/drift.h"
#include "analysis/summary/foals.h"
#include "analysis/summary/genes.h"
#include "analysis/summary/goal.h"
#include "analysis/summary/headlines.h"
#include "analysis/summary/looks.h"
#include "analysis/summary/setting.h"
#include "analysis/summary/side_by_side.h"
#include "analysis/summary/studbook.h"

enum { MOST_POINTS = 5 };

void
hs_describe_in_short(const hs_herd_view_t *view, const hs_comparison_t *comparison, hs_output_t to,
                     hs_answer_t *rest)
{
    g_autoptr(hs_answer_t) checks = hs_answer_new();
    g_autoptr(hs_answer_t) tables = hs_answer_new();
    hs_describe_checks_headline(view->results, checks);
    if (comparison == NULL) {
        hs_describe_endings(view, to);
    }
    size_t first = to.answer->parts->len;
    if (comparison != NULL) {
        hs_describe_variety_saved(comparison, to);
        hs_describe_differences(comparison, to.answer);
    } else {
        hs_describe_headlines(view, to, tables);
    }
    hs_answer_move(to.answer, first + MOST_POINTS - checks->parts->len, rest);
    hs_answer_append(to.answer, checks);
    hs_answer_append(rest, tables);
}

void
hs_describe_herd_tables(const hs_herd_view_t *view, hs_output_t to)
{
    if (hs_view_has_horses(view)) {
        hs_describe_look_group(view, to, HS_COLOURS);
        hs_describe_look_group(view, to, HS_PATTERNS);
        hs_describe_look_group(view, to, HS_TRAITS);
        hs_describe_trait_meanings(view->scenario, to.answer);
    }
    hs_describe_lost_alleles(view, to);
    hs_describe_foals(view, to);
    hs_describe_carriers(view, to);
    hs_describe_bloodlines(view, to);
}

static hs_output_t
herd_output(const hs_herd_view_t *view, hs_output_t to)
{
    to.data = hs_json_map(hs_node_get(to.data, "herds"), NULL);
    hs_json_text(to.data, "name", view->own->name);
    return to;
}

static void
describe_lone_herd(const hs_herd_view_t *view, hs_output_t to, hs_answer_t *details)
{
    hs_output_t own = herd_output(view, to);
    hs_describe_setting(view, own);
    hs_describe_in_short(view, NULL, own, details);
    own.answer = details;
    hs_describe_herd_tables(view, own);
    hs_describe_drift(view, own);
}

static void
describe_comparison(const hs_comparison_t *comparison, hs_output_t to, hs_answer_t *details)
{
    hs_comparison_add_data(comparison, to.data);
    hs_describe_shared_setting(comparison, to.answer);
    /* The names of a sweep's points say what they do, and those of herds need not. */
    if (!comparison->swept) {
        hs_describe_programmes(comparison, to.answer);
    }
    hs_describe_in_short(&hs_comparison_row(comparison, 0)->view, comparison, to, details);
    hs_describe_main_metrics(comparison, to.answer);
    to.answer = details;
    if (comparison->swept) {
        hs_describe_programmes(comparison, details);
    }
    for (hs_metric_topic_t topic = 0; topic < HS_NUM_METRIC_TOPICS; topic++) {
        hs_describe_metrics(comparison, topic, details);
    }
    hs_describe_distance(comparison, to);
    hs_describe_herds_apart(&hs_comparison_row(comparison, 0)->view, to);
    hs_describe_compared_colours(comparison, details);
    for (size_t herd = 0; !comparison->swept && herd < comparison->rows->len; herd++) {
        const hs_herd_view_t *view = &hs_comparison_row(comparison, herd)->view;
        hs_output_t own = herd_output(view, to);
        hs_answer_heading(details, "Herd %s", view->own->name);
        hs_describe_setting(view, own);
        hs_describe_endings(view, own);
        g_autoptr(hs_answer_t) tables = hs_answer_new();
        hs_describe_headlines(view, own, tables);
        hs_answer_append(details, tables);
        hs_describe_herd_tables(view, own);
        hs_describe_drift(view, own);
    }
}

hs_verdicts_t
hs_summarise(hs_results_t *results, hs_answer_t *answer)
{
    const hs_study_t *study = results->study;
    hs_output_t to = { answer, answer->data, SIZE_MAX };
    hs_herd_view_t first = hs_view(results, 0, 0);
    hs_answer_heading(answer, "%s", study->name);
    hs_describe_pool_warnings(study, answer);
    hs_json_text(to.data, "name", study->name);
    hs_json_count(to.data, "seed", results->seed);
    if (study->catalogue->game != NULL) {
        hs_game_add_data(study->catalogue->game, to.data);
    }
    if (study->sweep_fields == NULL) {
        hs_json_count(to.data, "generations", first.scenario->generations);
        hs_json_count(to.data, "replicates", first.scenario->replicates);
        hs_json_list(to.data, "herds");
    }
    g_autoptr(hs_answer_t) details = hs_answer_new();
    g_autoptr(hs_comparison_t) comparison = hs_has_variants(study) ? hs_compare(results) : NULL;
    if (comparison != NULL) {
        describe_comparison(comparison, to, details);
    } else {
        describe_lone_herd(&first, to, details);
    }
    if (study->sweep_fields == NULL) {
        hs_herd_view_t aimed = hs_view(results, 0, first.scenario->goal.herd);
        hs_describe_goal(&aimed, (hs_output_t){ details, to.data, SIZE_MAX });
    }
    hs_answer_mark_details(details, 0);
    hs_answer_append(answer, details);
    hs_verdicts_t verdicts = hs_describe_checks(results, to);
    hs_describe_caveats(&first, to);
    hs_answer_say_in_brief(answer, "The report has the rest, and --all prints it here.");
    return verdicts;
}
