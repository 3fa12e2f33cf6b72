#include "analysis/validate/foal_kinds.h"

#include "analysis/breed/causes.h"
#include "analysis/odds/looks.h"
#include "analysis/validate/outcomes.h"
#include "core/ranking.h"

/* Each look tried costs the square of the strains, so with many the looks go unnamed. */
enum { MOST_COMBINATIONS = 4, MOST_STRAINS = 12 };

typedef struct {
    char *name, *cause;
    hs_chance_t foals;
} kind_t;

static void
kind_clear(void *data)
{
    g_free(((kind_t *) data)->name);
    g_free(((kind_t *) data)->cause);
}

/* Takes the cause, which may be NULL. */
static void
describe(hs_node_t *entry, GArray *kinds, const char *name, char *cause, hs_chance_t foals)
{
    hs_json_text(entry, "name", name);
    if (cause != NULL) {
        hs_json_text(entry, "cause", cause);
    }
    if (kinds != NULL && cause != NULL) {
        g_array_append_vals(kinds, &(kind_t){ g_strdup(name), cause, foals }, 1);
    } else {
        g_free(cause);
    }
}

static void
add_new_feature(const hs_assessment_t *assessment, const hs_feature_shares_t *shares,
                hs_node_t *list, GArray *kinds)
{
    const hs_facet_t *facet = shares->facet;
    const char *key = facet->gene != NULL              ? facet->gene->key
                      : facet->kind == HS_FACET_COLOUR ? "colour"
                                                       : "birth-colour";
    hs_node_t *entry = hs_add_outcome_data(
        list, key, shares->feature != NULL ? shares->feature->outcome->id : "not-shown",
        shares->founders, shares->foals);
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(shares->rule, reads);
    describe(entry, shares->implied_by_colour ? NULL : kinds, shares->name,
             shares->foals.probability > 0 ? hs_off_type_cause(assessment, shares->rule, reads)
                                           : NULL,
             shares->foals);
}

/* The off-type looks that hold nothing new, but put it together in a new way. Returns the share of
 * the first foals that the likeliest few leave over. */
static double
add_combinations(const hs_assessment_t *assessment, hs_node_t *list, GArray *kinds)
{
    bool reads[HS_MAX_GENES] = { false };
    g_autoptr(hs_rule_t) familiar = hs_rule_constant(true);
    for (size_t i = 0; i < assessment->looks->len; i++) {
        const hs_feature_shares_t *shares = hs_feature_shares_at(assessment->looks, i);
        hs_rule_genes(shares->rule, reads);
        if (shares->is_new) {
            familiar = hs_rule_and(familiar, hs_rule_not(hs_rule_ref(shares->rule)));
        }
    }
    g_autoptr(hs_rule_t) mixed =
        hs_rule_and(hs_rule_ref(assessment->off_type_rule), hs_rule_ref(familiar));
    double left = hs_first_foals(assessment, mixed).probability;
    if (left == 0 || assessment->pool->strains->len > MOST_STRAINS) {
        return left;
    }
    g_autoptr(GArray) looks =
        hs_likeliest_looks(assessment->foals, assessment->facets, mixed, MOST_COMBINATIONS);
    double rounding = 1e-9 * left;
    for (size_t i = 0; i < looks->len; i++) {
        const hs_likely_look_t *look = &g_array_index(looks, hs_likely_look_t, i);
        hs_chance_t foals = { look->share, look->share, look->share, true };
        hs_node_t *entry =
            hs_add_outcome_data(list, "look", look->name, (hs_chance_t){ .exact = true }, foals);
        g_autofree char *name = g_strconcat(look->name, " and nothing else", NULL);
        describe(entry, kinds, name, hs_off_type_cause(assessment, look->rule, reads), foals);
        left -= look->share;
    }
    return left > rounding ? left : 0;
}

static void
describe_off_types(const hs_assessment_t *assessment, bool all, hs_answer_t *answer,
                   hs_node_t *list)
{
    g_autoptr(GArray) kinds = g_array_new(false, false, sizeof(kind_t));
    g_array_set_clear_func(kinds, kind_clear);
    for (size_t i = 0; i < assessment->looks->len; i++) {
        if (hs_feature_shares_at(assessment->looks, i)->is_new) {
            add_new_feature(assessment, hs_feature_shares_at(assessment->looks, i), list, kinds);
        }
    }
    double others =
        assessment->off_type.probability > 0 ? add_combinations(assessment, list, kinds) : 0;
    if (kinds->len == 0 && others == 0) {
        return;
    }
    hs_sort_largest_first(kinds, kind_t, foals.probability);
    hs_answer_heading(answer, "Off-type foals%s",
                      assessment->unknown->len > 0 ? ", by the known genes alone" : "");
    hs_answer_table(answer, HS_NAMES("Foal", "How often", "Comes from"));
    size_t shown = all ? kinds->len : MIN(kinds->len, HS_REVIEW_ROWS);
    double sum = others;
    for (size_t i = 0; i < shown; i++) {
        const kind_t *kind = &g_array_index(kinds, kind_t, i);
        sum += kind->foals.probability;
        hs_answer_row(answer, HS_NAMES(kind->name, hs_chance_text(kind->foals).text, kind->cause));
    }
    if (others > 0) {

        hs_answer_row(answer, HS_NAMES(kinds->len > 0 ? "other looks" : "many looks",
                                       hs_estimate_text(others, assessment->off_type.exact).text,
                                       "new combinations of what founders show"));
    }
    if (sum > 1.01 * assessment->off_type.probability) {
        hs_answer_say(answer, "A foal that is new in two ways is in both rows.");
    }
    hs_describe_unlisted(answer, kinds->len - shown, "rarer one");
}

static void
describe_lost(const hs_assessment_t *assessment, hs_answer_t *answer)
{
    g_auto(hs_lost_foals_t) lost =
        hs_lost_foals_expected(assessment->catalogue, &assessment->losses);
    for (size_t i = 0; i < lost.causes->len; i++) {
        hs_loss_t *loss = &g_array_index(lost.causes, hs_loss_t, i);
        g_autoptr(hs_rule_t) pairs = hs_lethal_pairs(assessment, loss);
        loss->details = g_new0(char *, 2);
        loss->details[0] = hs_carriers_text(assessment, pairs);
    }
    if (lost.causes->len > 0) {
        hs_answer_heading(answer, "Lost foals");
    }
    hs_describe_loss_causes(&lost, HS_NAMES("Comes from"), SIZE_MAX, answer);
}

static void
describe_harmed(const hs_assessment_t *assessment, hs_answer_t *answer)
{
    g_autoptr(GArray) loads = hs_harmful_loads(assessment);
    if (loads->len > 0) {
        hs_answer_heading(answer, "Harmful conditions");
        hs_answer_table(answer, HS_NAMES("Condition", "Of living foals", "Comes from"));
    }
    for (size_t i = 0; i < loads->len; i++) {
        const hs_genetic_load_t *load = &g_array_index(loads, hs_genetic_load_t, i);
        g_autofree char *condition = hs_load_condition(load);
        g_autofree char *carriers = hs_carriers_text(assessment, load->pairs);
        hs_answer_row(answer, HS_NAMES(condition, hs_chance_text(load->share).text, carriers));
    }
}

void
hs_describe_foal_kinds(const hs_assessment_t *assessment, bool all, hs_answer_t *answer,
                       hs_node_t *entry)
{
    describe_off_types(assessment, all, answer, hs_json_list(entry, "off_types"));
    describe_lost(assessment, answer);
    describe_harmed(assessment, answer);
}
