#include "analysis/summary/headlines.h"

#include "analysis/breed/headline.h"
#include "analysis/summary/alleles.h"
#include "analysis/summary/foals.h"
#include "analysis/summary/goal.h"
#include "analysis/summary/look_change.h"
#include "core/horse/phenotype.h"

enum { MOST_NAMED = 3 };

static char *
founders_text(const hs_herd_view_t *view)
{
    g_autoptr(GArray) colours = hs_view_looks(view, HS_COLOURS);
    hs_sort_largest_first(colours, hs_herd_look_t, shares[0]);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH (const hs_herd_look_t, colour, colours) {
        if (colour->shares[0] > 0) {
            g_ptr_array_add(texts, g_strdup_printf("%s (%s)", colour->name,
                                                   hs_percent_text(colour->shares[0]).text));
        }
    }
    g_autofree char *list = hs_few_text(texts, MOST_NAMED);
    return g_strdup_printf("the %s are %s.", view->first == 0 ? "founders" : "horses", list);
}

/* Colours, shades, markings and disorders: what an owner would notice. */
static GArray *
list_noticed(const hs_herd_view_t *view)
{
    GArray *noticed = hs_view_seen(view);
    for (size_t label = 0; label < hs_view_labels(view, HS_OUTCOMES); label++) {
        const hs_gene_t *gene = hs_view_label(view, HS_OUTCOMES, label).gene;
        const hs_outcome_t *outcome =
            gene != NULL && gene->kind == HS_KIND_DISORDER ? hs_view_outcome(view, label) : NULL;
        if (outcome != NULL && outcome->shows) {
            hs_herd_look_t disorder = hs_view_look(view, label, outcome->name, outcome->rule);
            g_array_append_val(noticed, disorder);
        }
    }
    return noticed;
}

/* Founders may lack by chance what their pool can give, so the pool is asked too. */
static bool
founders_can_be(const hs_herd_view_t *view, size_t herd, const hs_herd_look_t *look,
                hs_odds_t **odds)
{
    const hs_herd_t *own = hs_scenario_herd(view->scenario, herd);
    bool seen = hs_results_number(view->results, view->point, HS_DATA_OUTCOME_FREQUENCY, herd, 0,
                                  look->label) > 0;
    if (seen || own->pool == NULL) {
        return seen;
    }
    *odds = *odds != NULL ? *odds : hs_odds_new(view->scenario->catalogue, own->pool, 0);
    const hs_selector_t *caught = hs_herd_regime(own, 0)->keep;
    return hs_odds_chance(*odds, look->rule, caught != NULL ? caught->rule : NULL).high > 0;
}

/* Keeps those that the last generation has and no founder could be. A cross has no founders of its
 * own, so it is set against those of every herd. */
static void
rank_new_looks(const hs_herd_view_t *view, GArray *noticed)
{
    hs_odds_t *odds[HS_MAX_HERDS] = { NULL };
    HS_FOR_EACH (hs_herd_look_t, look, noticed) {
        bool is_new = look->shares[1] > 0;
        for (size_t herd = 0; is_new && herd < view->scenario->num_herds; herd++) {
            is_new = (herd != view->herd && view->first == 0) ||
                     !founders_can_be(view, herd, look, &odds[herd]);
        }
        look->weight = is_new ? look->shares[1] : 0;
    }
    for (size_t herd = 0; herd < view->scenario->num_herds; herd++) {
        g_clear_pointer(&odds[herd], hs_odds_free);
    }
    hs_rank_looks(noticed);
}

static char *
new_looks_text(const hs_herd_view_t *view)
{
    g_autoptr(GArray) noticed = list_noticed(view);
    rank_new_looks(view, noticed);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH (const hs_herd_look_t, look, noticed) {
        g_ptr_array_add(texts, g_strdup_printf("%s in %s%s", look->name,
                                               hs_share_text(look->shares[1]).text,
                                               texts->len == 0 ? " of the last generation" : ""));
    }
    g_autofree char *list = hs_few_text(texts, MOST_NAMED);
    double off_type = hs_view_off_type(view, view->last);
    GString *text = g_string_new("");
    if (texts->len > 0) {
        g_string_printf(text, "foals bring what no founder can show: %s.", list);
    } else if (!(off_type > 0)) {
        g_string_assign(text, "no colour, pattern or disorder appears in the last generation that "
                              "a founder could not show.");
    }
    if (off_type > 0) {
        g_string_append_printf(text,
                               "%sby generation %s, %s of the horses are off-type, with a look "
                               "that no founder%s can have.",
                               texts->len > 0 ? " In all, " : "",
                               hs_count_text(hs_view_generation(view, view->last)).text,
                               hs_share_text(off_type).text,
                               view->scenario->num_herds > 1 ? " of any herd" : "");
    }
    return g_string_free(text, false);
}

/* NULL unless the run is of one breed, left to itself. */
static hs_assessment_t *
assess_breed(const hs_herd_view_t *view)
{
    const hs_scenario_t *scenario = view->scenario;
    const hs_herd_t *herd = view->own;
    g_autoptr(GPtrArray) forces = hs_view_forces(view);
    bool alone = view->results->study->sweep_fields == NULL && scenario->num_herds == 1;
    return alone && herd->pool != NULL && herd->pool->file != NULL && forces->len == 0 &&
                   hs_herd_regime(herd, 0)->keep == NULL
               ? hs_assessment_new(scenario->catalogue, herd->pool, scenario->health)
               : NULL;
}

void
hs_describe_headlines(const hs_herd_view_t *view, hs_output_t to)
{
    if (!hs_view_has_horses(view)) {
        return;
    }
    g_autoptr(hs_assessment_t) assessment = assess_breed(view);
    g_autoptr(GPtrArray) unknown = hs_view_unknown_genes(view);
    const hs_goal_t *goal = &view->scenario->goal;
    if (goal->selector != NULL && goal->herd == view->herd) {
        hs_describe_goal_headline(view, unknown->len > 0 && goal->selector->judges_whole_horse,
                                  to.answer);
    }
    if (assessment != NULL) {
        g_autofree char *headline = hs_breed_headline(assessment);
        if (assessment->grade == HS_CANNOT_TELL) {
            hs_answer_item(to.answer, "%s That is in a very large herd.", headline);
        } else {
            hs_answer_item(to.answer, "In a very large herd, %c%s", g_ascii_tolower(headline[0]),
                           headline + 1);
        }
        hs_describe_breed_costs(assessment, to.answer);
        hs_breed_add_data(assessment, hs_json_map(to.data, "breed"));
    } else if (unknown->len > 0 && view->scenario->num_herds == 1) {
        g_autofree char *doubt = hs_unknown_genes_text(unknown);
        hs_answer_item(to.answer, "We cannot tell what the herd looks like: %s.", doubt);
    }
    hs_json_number(to.data, "off_type", hs_view_off_type(view, view->last));
    g_autofree char *look =
        view->last > view->first ? hs_look_change_text(view) : founders_text(view);
    hs_answer_claim(to.answer, unknown->len > 0, "%s", look);
    if (view->last > 0) {
        g_autofree char *new_looks = new_looks_text(view);
        hs_answer_claim(to.answer, unknown->len > 0, "%s", new_looks);
    }
    if (view->last > view->first) {
        hs_describe_alleles_headline(view, to.answer);
    }
    hs_describe_foals_headline(view, unknown->len > 0, to.answer);
}

void
hs_describe_pool_warnings(const hs_study_t *study, hs_answer_t *answer)
{
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    HS_FOR_EACH_POINTER (const hs_scenario_t, scenario, study->points) {
        for (size_t herd = 0; herd < scenario->herds->len; herd++) {
            const hs_pool_t *pool = hs_scenario_herd(scenario, herd)->pool;
            if (pool == NULL) {
                continue;
            }
            g_autoptr(GPtrArray) unknown = hs_unknown_genes(scenario->catalogue, pool);
            g_autofree char *doubt = hs_unknown_genes_text(unknown);
            /* A lone herd says so among its headlines. */
            char *texts[] = {
                hs_rejection_text(pool),
                doubt != NULL && (study->sweep_fields != NULL || scenario->num_herds > 1)
                    ? g_strdup_printf(
                          "We cannot tell what these horses look like or how they fare: %s. "
                          "The figures are by the known genes alone.",
                          doubt)
                    : NULL
            };
            for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
                if (texts[i] != NULL && g_hash_table_add(said, texts[i])) {
                    hs_answer_say(answer, "%s", texts[i]);
                }
            }
        }
    }
}
