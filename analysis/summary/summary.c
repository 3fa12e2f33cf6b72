#include "analysis/summary/summary.h"

#include "analysis/game_remarks.h"
#include "analysis/summary/alleles.h"
#include "analysis/summary/bloodlines.h"
#include "analysis/summary/compare.h"
#include "analysis/summary/foals.h"
#include "analysis/summary/genes.h"
#include "analysis/summary/goal.h"
#include "analysis/summary/headlines.h"
#include "analysis/summary/looks.h"
#include "analysis/summary/setting.h"

static void
describe_herd(const hs_herd_view_t *view, hs_output_t to)
{
    hs_json_text(to.data, "name", view->own->name);
    /* The headlines stand in for the details, which are left to the data and the report. */
    g_autoptr(hs_answer_t) omitted = hs_answer_new();
    hs_output_t details = { omitted, to.data, to.most_rows };
    hs_output_t if_alone = view->scenario->num_herds == 1 ? to : details;
    hs_describe_setting(view, to);
    hs_describe_endings(view, to);
    hs_describe_headlines(view, to);
    if (hs_view_has_horses(view)) {
        hs_describe_look_group(view, to, HS_COLOURS);
        hs_describe_look_group(view, to, HS_PATTERNS);
        hs_describe_look_group(view, if_alone, HS_TRAITS);
        hs_describe_trait_meanings(view->scenario, if_alone.answer);
    }
    hs_describe_lost_alleles(view, details);
    hs_describe_foals(view, details);
    hs_describe_carriers(view, details);
    hs_describe_bloodlines(view, if_alone);
}

/* Past a few herds, only the table that compares them fits on a screen. */
static void
describe_scenario(const hs_herd_view_t *first, hs_output_t to)
{
    enum { MOST_HERDS = 4 };
    size_t num_herds = first->scenario->num_herds;
    g_autoptr(hs_answer_t) omitted = hs_answer_new();
    hs_json_count(to.data, "generations", first->scenario->generations);
    hs_json_count(to.data, "replicates", first->scenario->replicates);
    hs_node_t *herds = hs_json_list(to.data, "herds");
    for (size_t herd = 0; herd < num_herds; herd++) {
        hs_herd_view_t view = hs_view(first->results, 0, herd);
        hs_answer_t *answer = num_herds <= MOST_HERDS ? to.answer : omitted;
        if (num_herds > 1) {
            hs_answer_heading(answer, "Herd %s", view.own->name);
        }
        describe_herd(&view, (hs_output_t){ answer, hs_json_map(herds, NULL), to.most_rows });
    }
    hs_describe_herds(first, to);
    hs_describe_goal(first, to);
}

hs_verdicts_t
hs_summarise(hs_results_t *results, hs_answer_t *answer)
{
    const hs_study_t *study = results->study;
    hs_output_t to = { answer, answer->data, 5 };
    hs_herd_view_t first = hs_view(results, 0, 0);
    hs_answer_heading(answer, "%s", study->name);
    hs_describe_pool_warnings(study, answer);
    hs_json_text(to.data, "name", study->name);
    hs_json_count(to.data, "seed", results->seed);
    if (study->catalogue->game != NULL) {
        hs_game_add_data(study->catalogue->game, to.data);
    }
    if (study->sweep_fields == NULL) {
        describe_scenario(&first, to);
    } else {
        hs_describe_sweep_setting(&first, to);
        hs_describe_sweep(results, to);
    }
    hs_verdicts_t verdicts = hs_describe_checks(results, to);
    hs_describe_caveats(&first, to);
    return verdicts;
}
