/* Foals that were lost or sold, and what a goal took. */
#include "analysis/summary/summary.h"
#include "analysis/summary/timing.h"
#include "core/horse/phenotype.h"
#include "core/text/share.h"

typedef double number_at_t(const hs_herd_view_t *view, hs_dataset_t set, size_t when, size_t label);

static double
conceived_at(const hs_herd_view_t *view, number_at_t *number, size_t when)
{
    const hs_array_t *stages = hs_view_array(view, HS_DATA_CAUSE_STAGE);
    double conceived = number(view, HS_DATA_TOTAL_BORN, when, 0);
    for (size_t cause = 0; cause < stages->size; cause++) {
        if (strcmp(stages->texts[cause], "conception") == 0 &&
            !hs_view_is_infertility(view, cause)) {
            conceived += number(view, HS_DATA_LOST_BY_GENE, when, cause);
        }
    }
    return conceived;
}

double
hs_view_conceived(const hs_herd_view_t *view, size_t record)
{
    return conceived_at(view, hs_view_number, record);
}

/* The first and last steps that hold foals. */
static void
foal_steps(const hs_herd_view_t *view, size_t steps[2])
{
    steps[0] = steps[1] = 0;
    for (size_t step = 1; step < hs_view_steps(view); step++) {
        if (conceived_at(view, hs_view_step_number, step) > 0) {
            steps[0] = steps[0] > 0 ? steps[0] : step;
            steps[1] = step;
        }
    }
}

GArray *
hs_view_causes(const hs_herd_view_t *view)
{
    GArray *ranking = hs_ranking_new();
    for (size_t cause = 0; cause < hs_view_array(view, HS_AXIS_CAUSE)->size; cause++) {
        hs_ranking_add(ranking, cause,
                       hs_view_is_infertility(view, cause)
                           ? 0
                           : hs_view_sum(view, HS_DATA_LOST_BY_GENE, cause));
    }
    hs_ranking_sort(ranking);
    return ranking;
}

const char *
hs_view_cause_name(const hs_herd_view_t *view, size_t cause)
{
    const char *key = hs_view_array(view, HS_AXIS_CAUSE)->texts[cause];
    const hs_gene_t *gene = hs_catalogue_find(view->scenario->catalogue, key);
    return gene != NULL ? gene->name : key;
}

/* The causes are in the order of hs_view_causes. */
hs_lost_foals_t
hs_view_lost_foals(const hs_herd_view_t *view)
{
    hs_foals_t foals = hs_view_foals(view);
    hs_lost_foals_t lost =
        hs_lost_foals(foals.not_conceived / (foals.not_conceived + foals.conceived),
                      foals.at_conception / foals.conceived, foals.at_birth / foals.conceived);
    size_t steps[2];
    foal_steps(view, steps);
    g_autoptr(GArray) ranking = hs_view_causes(view);
    for (size_t i = 0; i < ranking->len; i++) {
        hs_ranked_t cause = g_array_index(ranking, hs_ranked_t, i);
        hs_phrase_t rates[2];
        for (int end = 0; end < 2; end++) {
            rates[end] = hs_share_text(
                hs_view_step_number(view, HS_DATA_LOST_BY_GENE, steps[end], cause.index) /
                conceived_at(view, hs_view_step_number, steps[end]));
        }
        hs_loss_t loss = { hs_view_array(view, HS_AXIS_CAUSE)->texts[cause.index],
                           hs_view_cause_name(view, cause.index),
                           g_str_equal(hs_view_array(view, HS_DATA_CAUSE_STAGE)->texts[cause.index],
                                       "birth"),
                           cause.weight / foals.conceived,
                           g_strdupv((char **) HS_NAMES(hs_count_text((uint64_t) cause.weight).text,
                                                        rates[0].text, rates[1].text)) };
        g_array_append_val(lost.causes, loss);
    }
    return lost;
}

static void
add_counts(const hs_herd_view_t *view, hs_foals_t foals, hs_node_t *data)
{
    hs_json_count(data, "born", (uint64_t) foals.born);
    hs_json_count(data, "sold", (uint64_t) foals.sold);
    hs_json_count(data, "lost_at_conception", (uint64_t) foals.at_conception);
    hs_json_count(data, "lost_at_birth", (uint64_t) foals.at_birth);
    hs_json_count(data, "not_conceived", (uint64_t) foals.not_conceived);
    hs_node_t *by_gene = hs_json_map(data, "lost_by_gene");
    g_autoptr(GArray) ranking = hs_view_causes(view);
    for (size_t i = 0; i < ranking->len; i++) {
        hs_ranked_t cause = g_array_index(ranking, hs_ranked_t, i);
        const char *key = hs_view_array(view, HS_AXIS_CAUSE)->texts[cause.index];
        /* A gene with pairs that are lethal at each stage is two causes. */
        double other_stage = 0;
        hs_node_number(hs_node_get(by_gene, key), &other_stage, NULL);
        hs_json_count(by_gene, key, (uint64_t) (other_stage + cause.weight));
    }
}

static char *
sold_text(const hs_herd_view_t *view, hs_foals_t foals)
{
    size_t steps[2];
    foal_steps(view, steps);
    hs_phrase_t rates[2];
    for (int end = 0; end < 2; end++) {
        rates[end] = hs_percent_text(hs_view_step_number(view, HS_DATA_TOTAL_SOLD, steps[end], 0) /
                                     hs_view_step_number(view, HS_DATA_TOTAL_BORN, steps[end], 0));
    }
    g_autofree char *trend =
        g_strdup_printf(": %s at first and %s at the end", rates[0].text, rates[1].text);
    return g_strdup_printf("%s of the foals born did not meet 'keep' and were sold%s.",
                           hs_share_text(foals.sold / foals.born).text,
                           steps[1] > steps[0] ? trend : "");
}

void
hs_describe_foals(const hs_herd_view_t *view, hs_output_t to)
{
    double released = hs_view_number(view, HS_DATA_TOTAL_SOLD, 0, 0);
    double caught = hs_view_number(view, HS_DATA_TOTAL_HORSES, 0, 0);
    /* Herds that gave up have their own rate, and without their catch this one would be too low. */
    if (released > 0 && caught > 0 && hs_view_number(view, HS_DATA_GAVE_UP, 0, 0) == 0) {
        hs_answer_say(to.answer, "Of the horses looked at for founders, %s were worth catching.",
                      hs_share_text(caught / (caught + released)).text);
    }
    hs_foals_t foals = hs_view_foals(view);
    g_auto(hs_lost_foals_t) lost = hs_view_lost_foals(view);
    add_counts(view, foals, hs_json_map(to.data, "foals"));
    hs_lost_foals_add_data(&lost, to.data);
    if (foals.conceived == 0) {
        return;
    }
    if (foals.sold > 0) {
        g_autofree char *sold = sold_text(view, foals);
        hs_answer_say(to.answer, "%s", sold);
    }
    hs_phrase_t subject =
        hs_phrase("the %s foals conceived were", hs_count_text((uint64_t) foals.conceived).text);
    g_autofree char *text = hs_lost_foals_text(&lost, subject.text);
    hs_answer_say(to.answer, "%s", text != NULL ? text : "No foal was lost.");
    hs_describe_failed_matings(&lost, to.answer);
    size_t steps[2];
    foal_steps(view, steps);
    hs_describe_loss_causes(
        &lost, HS_NAMES("Foals", steps[1] > steps[0] ? "At first" : NULL, "At the end"),
        to.most_rows, to.answer);
}

void
hs_describe_foals_headline(const hs_herd_view_t *view, hs_answer_t *answer)
{
    hs_foals_t foals = hs_view_foals(view);
    g_auto(hs_lost_foals_t) lost = hs_view_lost_foals(view);
    g_autofree char *text = hs_lost_foals_text(&lost, "the foals conceived were");
    if (text != NULL) {
        hs_answer_item(answer, "Over the whole run, %s", text);
    } else if (foals.conceived > 0) {
        hs_answer_item(answer, "No foal was lost%s.",
                       view->scenario->replicates > 1 ? "" : " in this one herd");
    }
    if (foals.conceived > 0 && foals.sold > 0) {
        g_autofree char *sold = sold_text(view, foals);
        hs_answer_item(answer, "%s", sold);
    }
}

void
hs_describe_goal_headline(const hs_herd_view_t *view, hs_answer_t *answer)
{
    if (view->scenario->goal.selector == NULL) {
        return;
    }
    double typical = hs_view_goal_quantile(view, HS_DATA_GOAL_BY_GENERATION, 0.5);
    if (view->scenario->replicates == 1 && isnan(typical)) {
        hs_answer_item(answer, "This one herd did not reach the goal.");
    } else if (view->scenario->replicates == 1) {
        hs_answer_item(answer, "This one herd reached the goal in generation %.0f.", typical);
    } else {
        g_autofree char *half =
            g_strdup_printf(", and half of all herds are there by generation %.0f", typical);
        hs_answer_item(answer, "%s of herds reach the goal%s.",
                       hs_share_text(hs_view_goal_reached(view)).text, isnan(typical) ? "" : half);
    }
}

static void
describe_quantile(const hs_herd_view_t *view, hs_output_t to, const char *key, const char *luck,
                  double share)
{
    double generations = hs_view_goal_quantile(view, HS_DATA_GOAL_BY_GENERATION, share);
    double foals = hs_view_goal_quantile(view, HS_DATA_GOAL_BY_FOALS, share);
    hs_node_t *data = hs_json_map(to.data, key);
    hs_json_number(data, "generations", generations);
    hs_json_number(data, "foals", foals);
    if (isnan(generations) || isnan(foals)) {
        hs_answer_item(to.answer, "%s: not within these %u generations.", luck,
                       view->scenario->generations);
    } else {
        hs_answer_item(to.answer, "%s: %.0f generation%s and %s foal%s.", luck, generations,
                       hs_plural((uint64_t) generations), hs_count_text((uint64_t) foals).text,
                       hs_plural((uint64_t) foals));
    }
}

void
hs_describe_goal(const hs_herd_view_t *view, hs_output_t to)
{
    const hs_scenario_t *scenario = view->scenario;
    hs_goal_t goal = scenario->goal;
    if (goal.selector == NULL) {
        return;
    }
    double reached = hs_view_goal_reached(view);
    to.data = hs_json_map(to.data, "goal");
    hs_json_number(to.data, "reached", reached);
    hs_json_number(to.data, "never", 1 - reached);
    hs_answer_heading(to.answer, "Goal");
    hs_answer_say(to.answer, "The goal%s%s is for %s%s of the herd to be horses that %s.",
                  scenario->num_herds > 1 ? " for " : "",
                  scenario->num_herds > 1 ? hs_scenario_herd(scenario, goal.herd)->name : "",
                  goal.reach < 1 ? "at least " : "",
                  goal.reach < 1 ? hs_percent_text(goal.reach).text : "all", goal.selector->words);
    hs_herd_view_t own = hs_view(view->results, view->point, goal.herd);
    g_autoptr(GPtrArray) unknown = hs_view_unknown_genes(&own);
    if (unknown->len > 0 && goal.selector->judges_whole_horse) {
        g_autofree char *doubt = hs_unknown_genes_text(unknown);
        hs_answer_say(
            to.answer,
            "We cannot tell whether they are: %s. What follows is by the known genes alone.",
            doubt);
    }
    if (scenario->replicates == 1) {
        describe_quantile(view, to, "typical", "This one herd reached it", 1);
        return;
    }
    describe_quantile(view, to, "typical", "Typically (half of all herds are done by then)", 0.5);
    describe_quantile(view, to, "unlucky", "With bad luck (19 in 20 are done by then)", 0.95);
    if (reached < 1) {
        hs_answer_item(to.answer, "Not reached by generation %u: %s of the herds.",
                       scenario->generations, hs_share_text(1 - reached).text);
        if (hs_view_number(view, HS_DATA_GAVE_UP, view->num_records - 1, 0) > 0) {
            hs_answer_item(to.answer, "That counts herds that gave up before they got there, and "
                                      "might have with a higher 'max_foals'.");
        }
    } else {
        hs_answer_item(to.answer, "All %s herds reached it.",
                       hs_count_text(scenario->replicates).text);
    }
}
