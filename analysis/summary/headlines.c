#include "analysis/summary/headlines.h"

#include "analysis/behaviour.h"
#include "analysis/breed/headline.h"
#include "analysis/starter/starter.h"
#include "analysis/summary/alleles.h"
#include "analysis/summary/caught.h"
#include "analysis/summary/foals.h"
#include "analysis/summary/goal.h"
#include "analysis/summary/look_change.h"
#include "analysis/summary/looks.h"
#include "analysis/summary/mutation.h"
#include "analysis/summary/new_looks.h"
#include "analysis/summary/survival.h"
#include "core/horse/phenotype.h"
#include "sim/scenario/mutations.h"

/* Among the founders. A cross has none, so it is set against the herd whose founders have most. */
static hs_estimate_t
share_at_start(const hs_herd_view_t *view, size_t label)
{
    hs_estimate_t most = { 0 };
    for (size_t herd = 0; herd < view->scenario->num_herds; herd++) {
        hs_herd_view_t other = *view;
        other.herd = herd;
        if (herd == view->herd || view->first > 0) {
            hs_estimate_t share = hs_share_estimate(&other, HS_OUTCOMES, 0, label);
            most = share.value >= most.value ? share : most;
        }
    }
    return most;
}

static void
describe_behaviour(const hs_herd_view_t *view, hs_output_t to, hs_answer_t *tables)
{
    g_autoptr(GArray) behaviours = hs_behaviours_new();
    for (size_t label = 0; label < hs_view_labels(view, HS_OUTCOMES); label++) {
        const hs_gene_t *gene = hs_view_label(view, HS_OUTCOMES, label).gene;
        const hs_outcome_t *outcome = gene != NULL ? hs_view_outcome(view, label) : NULL;
        if (outcome != NULL && hs_is_behaviour(gene, outcome)) {
            hs_behaviours_add(behaviours, gene, outcome, share_at_start(view, label),
                              hs_share_estimate(view, HS_OUTCOMES, view->last, label));
        }
    }
    hs_phrase_t span =
        hs_phrase("%s to generation %s",
                  view->first == 0 ? "the founders" : "the founding herd that has most",
                  hs_count_text(hs_view_generation(view, view->last)).text);
    g_autofree char *text =
        behaviours->len > 0 ? hs_behaviours_text(behaviours, span.text, to.data) : NULL;
    if (text != NULL) {
        hs_answer_item(to.answer, "%s", text);
        hs_describe_behaviours(behaviours, tables);
    }
}

hs_assessment_t *
hs_view_assessment(const hs_herd_view_t *view)
{
    const hs_scenario_t *scenario = view->scenario;
    const hs_pool_t *pool = view->own->pool;
    g_autoptr(GPtrArray) forces = hs_force_names(view, scenario->mutation > 0);
    bool alone = view->results->study->sweep_fields == NULL && scenario->num_herds == 1;
    bool unforced = forces->len == 0 && hs_herd_regime(view->own, 0)->keep == NULL;
    bool of_breed = pool != NULL && pool->file != NULL;
    return alone && unforced && of_breed
               ? hs_assessment_new(scenario->catalogue, pool, scenario->health)
               : NULL;
}

/* That no horse had it is no proof that none can, so the scenario's own question says of how many.
 */
static hs_phrase_t
trait_basis_text(const hs_herd_view_t *view, const hs_herd_look_t *trait)
{
    uint64_t horses = (uint64_t) hs_view_number(view, HS_DATA_TOTAL_HORSES, view->last, 0);
    return trait->shares[1] == 0 && trait->errors[1] > 0 && horses > 1
               ? hs_phrase("none of %s horses", hs_count_text(horses).text)
               : hs_basis_text(view, view->last, trait->label);
}

static void
say_trait(const hs_herd_view_t *view, const hs_herd_look_t *trait, GString *text)
{
    hs_phrase_t start = hs_seen_share_text(hs_look_share(trait, 0));
    hs_phrase_t end = hs_seen_share_text(hs_look_share(trait, 1));
    hs_phrase_t few = trait_basis_text(view, trait);
    const char *words = hs_view_trait(view, trait)->words;
    g_string_append_printf(text, "%s that %s", text->len > 0 ? " Those" : "horses", words);
    if (!g_str_match_string(trait->name, words, false)) {
        g_string_append_printf(text, g_str_has_suffix(words, ")") ? ", called '%s'," : " ('%s')",
                               trait->name);
    }
    g_string_append_c(text, ' ');
    if (g_str_equal(start.text, end.text)) {
        g_string_append_printf(text, "are %s of the herd%s", end.text,
                               view->last > view->first ? ", at the start and at the end" : "");
    } else if (g_str_equal(hs_known_percent_text(hs_look_share(trait, 0)).text,
                           hs_known_percent_text(hs_look_share(trait, 1)).text)) {
        g_string_append_printf(text, "stay near %s of the herd",
                               hs_known_share_text(hs_look_share(trait, 1)).text);
    } else {
        g_string_append_printf(text, "go from %s of the herd", start.text);
        if (*few.text == '\0') {
            hs_append_basis(text, hs_basis_text(view, view->first, trait->label));
        }
        g_string_append_printf(text, " to %s", end.text);
    }
    hs_append_basis(text, few);
    double living = hs_view_number(view, HS_DATA_LIVING, view->last, 0);
    hs_estimate_t without = hs_lost_estimate(view, HS_OUTCOMES, view->last, trait->label);
    if (without.value >= HS_NOTICEABLE && without.value < 1) {
        g_string_append_printf(
            text, "; %s of %s end with none", hs_known_percent_text(without).text,
            living < (double) view->scenario->replicates ? "the herds left" : "herds");
    }
    g_string_append_c(text, '.');
}

/* The first that the scenario names. Those of a breed's default scenario are not its designer's. */
static void
describe_traits(const hs_herd_view_t *view, bool any_unknown, hs_answer_t *answer)
{
    enum { MOST_TRAITS = 2 };
    g_autoptr(GArray) traits = hs_view_looks(view, HS_TRAITS);
    g_autoptr(GString) text = g_string_new("");
    bool in_doubt = false;
    g_array_set_size(traits, MIN(traits->len, MOST_TRAITS));
    HS_FOR_EACH (const hs_herd_look_t, trait, traits) {
        say_trait(view, trait, text);
        in_doubt |= any_unknown && hs_view_trait(view, trait)->judges_whole_horse;
    }
    if (traits->len > 0 && !hs_starter_is_default(view->results->study)) {
        hs_answer_claim(answer, in_doubt, "%s", text->str);
    }
}

/* What many foals have besides. The findings that say why seldom fit among the headlines. */
static char *
common_costs_text(const hs_assessment_t *assessment)
{
    const hs_chance_t shares[] = { assessment->off_size, assessment->unhealthy };
    const char *const words[] = { "are off-size", "have a harmful condition" };
    GString *text = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(shares); i++) {
        if (shares[i].probability >= HS_NOTICEABLE) {
            g_string_append_printf(
                text, "%s %s %s", text->len == 0 ? " Of the first foals," : " and",
                hs_about_percent_text(hs_chance_estimate(shares[i])).text, words[i]);
        }
    }
    return g_string_free(g_string_append(text, text->len > 0 ? "." : ""), false);
}

static void
describe_verdict(const hs_assessment_t *assessment, hs_output_t to)
{
    g_autofree char *headline = hs_breed_headline(assessment);
    if (assessment->grade == HS_CANNOT_TELL) {
        hs_answer_item(to.answer, "%s That is in a very large herd.", headline);
    } else {
        g_autofree char *costs = common_costs_text(assessment);
        hs_answer_item(to.answer, "In a very large herd, %c%s%s", g_ascii_tolower(headline[0]),
                       headline + 1, costs);
    }
    hs_breed_add_data(assessment, hs_json_map(to.data, "breed"));
}

/* What the scenario sets out to see. */
static void
describe_question(const hs_herd_view_t *view, bool any_unknown, hs_output_t to)
{
    const hs_goal_t *goal = &view->scenario->goal;
    if (goal->selector != NULL && hs_view_goal_counts(view, HS_DATA_GOAL_BY_GENERATION) != NULL) {
        hs_describe_goal_headline(view, any_unknown && goal->selector->judges_whole_horse,
                                  to.answer);
    }
    describe_traits(view, any_unknown, to.answer);
    hs_describe_survival_headline(view, to.answer);
    hs_describe_mutation_headline(view, to);
}

static bool
follows_all(const hs_herd_view_t *view, const GPtrArray *keys)
{
    const hs_scenario_t *scenario = view->scenario;
    bool all = true;
    HS_FOR_EACH_POINTER (const char, key, keys) {
        const hs_gene_t *gene = hs_catalogue_find(scenario->catalogue, key);
        all &= gene != NULL && (hs_view_survival_reads(view, gene) ||
                                hs_mutation_rate(scenario->named_mutations, gene, HS_ANY_ALLELE,
                                                 HS_ANY_ALLELE) > 0);
    }
    return all;
}

void
hs_describe_headlines(const hs_herd_view_t *view, hs_output_t to, hs_answer_t *tables)
{
    if (!hs_view_has_horses(view)) {
        return;
    }
    g_autoptr(hs_assessment_t) assessment = hs_view_assessment(view);
    g_autoptr(GPtrArray) unknown = hs_view_unknown_genes(view);
    bool in_doubt = unknown->len > 0;
    /* A locus that the scenario itself selects or mutates is its question, more than a doubt. */
    bool asks_first = in_doubt && follows_all(view, unknown);
    if (asks_first) {
        describe_question(view, in_doubt, to);
    }
    if (in_doubt && assessment != NULL) {
        describe_verdict(assessment, to);
    } else if (in_doubt && view->scenario->num_herds == 1) {
        g_autofree char *doubt = hs_unknown_genes_text(unknown);
        hs_answer_item(to.answer, "We cannot tell what the herd looks like: %s.", doubt);
    }
    if (!asks_first) {
        describe_question(view, in_doubt, to);
    }
    hs_describe_caught(view, to, tables);
    if (!in_doubt && assessment != NULL) {
        describe_verdict(assessment, to);
    }
    hs_json_estimate(to.data, "off_type", hs_view_off_type(view, view->last));
    g_autofree char *look =
        view->last > view->first ? hs_look_change_text(view) : hs_first_colours_text(view);
    hs_answer_claim(to.answer, in_doubt, "%s", look);
    /* That no foal is lost or sold can wait. */
    hs_foals_t foals = hs_view_foals(view);
    bool costly = foals.at_conception + foals.at_birth + foals.sold > 0;
    if (costly) {
        hs_describe_foals_headline(view, in_doubt, to.answer);
    }
    if (view->last > view->first) {
        hs_describe_alleles_headline(view, to.answer);
    }
    if (view->last > 0) {
        hs_describe_new_looks(view, in_doubt, to.answer, tables);
        describe_behaviour(view, to, tables);
    }
    if (assessment != NULL) {
        hs_describe_breed_costs(assessment, to.answer);
    }
    if (!costly) {
        hs_describe_foals_headline(view, in_doubt, to.answer);
    }
}

void
hs_describe_pool_warnings(const hs_study_t *study, hs_answer_t *answer)
{
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    HS_FOR_EACH_POINTER (const hs_scenario_t, scenario, study->points) {
        for (size_t herd = 0; herd < scenario->herds->len; herd++) {
            const hs_pool_t *pool = hs_herd_drawn_from(hs_scenario_herd(scenario, herd));
            if (pool == NULL && hs_scenario_herd(scenario, herd)->listed == NULL) {
                continue;
            }
            g_autoptr(GPtrArray) unknown =
                hs_scenario_herd(scenario, herd)->listed != NULL
                    ? hs_view_unknown_genes(&(hs_herd_view_t){ .scenario = scenario, .herd = herd })
                    : hs_unknown_genes(scenario->catalogue, pool);
            g_autofree char *doubt = hs_unknown_genes_text(unknown);
            /* A lone herd says so among its headlines. */
            char *texts[] = {
                pool != NULL ? hs_rejection_text(pool) : NULL,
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
