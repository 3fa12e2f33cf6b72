#include "analysis/summary/goal.h"

#include "analysis/stats/quantile.h"
#include "analysis/summary/looks.h"
#include "core/horse/phenotype.h"

char *
hs_goal_text(hs_goal_t goal)
{
    return g_strdup_printf(
        "%s%s of the herd to be horses that %s", goal.reach < 1 ? "at least " : "",
        goal.reach < 1 ? hs_percent_text(goal.reach).text : "all", goal.selector->words);
}

hs_estimate_t
hs_goal_reached(const hs_herd_view_t *view)
{
    double reached = hs_view_goal_reached(view);
    return (hs_estimate_t){
        reached, hs_herds_estimate(view, reached * (double) view->scenario->replicates).error
    };
}

typedef struct {
    const hs_herd_view_t *view;
    hs_dataset_t dataset;
} times_t;

static double
time_of_goal(const void *data, double share)
{
    const times_t *times = data;
    return hs_view_goal_quantile(times->view, times->dataset, share);
}

hs_estimate_t
hs_goal_time(const hs_herd_view_t *view, hs_dataset_t dataset, double share)
{
    return hs_quantile_estimate(time_of_goal, &(times_t){ view, dataset }, share,
                                (double) view->scenario->replicates);
}

void
hs_describe_goal_headline(const hs_herd_view_t *view, bool in_doubt, hs_answer_t *answer)
{
    g_autofree char *goal = hs_goal_text(view->scenario->goal);
    hs_estimate_t typical = hs_goal_time(view, HS_DATA_GOAL_BY_GENERATION, 0.5);
    hs_estimate_t reached = hs_goal_reached(view);
    hs_phrase_t when =
        isnan(typical.value) ? (hs_phrase_t){ "" } : hs_generation_text(view, typical);
    if (view->scenario->replicates == 1) {
        hs_answer_claim(answer, in_doubt, "this one herd %s%s. It is for %s.",
                        isnan(typical.value) ? "did not reach the goal"
                                             : "reached the goal in generation ",
                        when.text, goal);
    } else {
        /* That none did rests on all that tried. */
        double herds =
            (reached.value > 0 ? reached.value : 1) * (double) view->scenario->replicates;
        hs_answer_claim(answer, in_doubt, "%s of herds reach the goal%s%s.%s It is for %s.",
                        hs_seen_share_text(reached).text,
                        isnan(typical.value) ? ""
                                             : ", and half of all herds are there by generation ",
                        when.text, hs_few_seen_text(herds, "herd").text, goal);
    }
}

static void
describe_quantile(const hs_herd_view_t *view, hs_output_t to, const char *key, const char *title,
                  double share)
{
    hs_estimate_t generations = hs_goal_time(view, HS_DATA_GOAL_BY_GENERATION, share);
    hs_estimate_t foals = hs_goal_time(view, HS_DATA_GOAL_BY_FOALS, share);
    hs_node_t *data = hs_json_map(to.data, key);
    hs_json_estimate(data, "generations", generations);
    hs_json_estimate(data, "foals", foals);
    if (isnan(generations.value) || isnan(foals.value)) {
        hs_answer_item(to.answer, "%s: not within these %u generations.", title,
                       view->scenario->generations);
    } else {
        hs_answer_item(to.answer, "%s: %s generation%s and %s foal%s.", title,
                       hs_generation_text(view, generations).text,
                       hs_plural((uint64_t) generations.value), hs_whole_text(view, foals).text,
                       hs_plural((uint64_t) foals.value));
    }
}

void
hs_describe_goal(const hs_herd_view_t *view, hs_output_t to)
{
    const hs_scenario_t *scenario = view->scenario;
    hs_goal_t goal = scenario->goal;
    if (hs_view_goal_counts(view, HS_DATA_GOAL_BY_GENERATION) == NULL) {
        return;
    }
    hs_estimate_t reached = hs_goal_reached(view), never = { 1 - reached.value, reached.error };
    to.data = hs_json_map(to.data, "goal");
    hs_json_estimate(to.data, "reached", reached);
    hs_json_estimate(to.data, "never", never);
    hs_answer_heading(to.answer, "Goal");
    g_autofree char *words = hs_goal_text(goal);
    hs_answer_say(to.answer, "The goal%s%s is for %s.", scenario->num_herds > 1 ? " for " : "",
                  scenario->num_herds > 1 ? view->own->name : "", words);
    g_autoptr(GPtrArray) unknown = hs_view_unknown_genes(view);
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
    if (reached.value < 1) {
        hs_answer_item(to.answer, "Not reached by generation %u: %s of the herds.",
                       scenario->generations, hs_seen_share_text(never).text);
        if (hs_view_number(view, HS_DATA_GAVE_UP, view->num_records - 1, 0) > 0) {
            hs_answer_item(to.answer, "That counts herds that gave up before they got there, and "
                                      "might have with a higher 'max_foals'.");
        }
    } else {
        hs_answer_item(to.answer, "All %s herds reached it.",
                       hs_count_text(scenario->replicates).text);
    }
}
