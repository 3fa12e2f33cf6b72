#include "analysis/breed/off_types.h"

#include "analysis/breed/causes.h"
#include "analysis/odds/looks.h"
#include "core/ranking.h"

/* Each look tried costs the square of the strains, so with many the looks go unnamed. */
enum { MOST_COMBINATIONS = 24, MOST_STRAINS = 12, BRIEF_ROWS = 4 };

static void
kind_clear(void *data)
{
    hs_off_type_t *kind = data;
    g_free(kind->name);
    g_free(kind->cause);
    hs_rule_unref(kind->rule);
}

GArray *
hs_off_types_new(void)
{
    return hs_owning_array(hs_off_type_t, kind_clear);
}

hs_node_t *
hs_add_outcome_data(hs_node_t *list, const char *gene, const char *outcome, hs_chance_t founders,
                    hs_chance_t foals)
{
    hs_node_t *entry = hs_json_map(list, NULL);
    hs_json_text(entry, "gene", gene);
    hs_json_text(entry, "outcome", outcome);
    hs_json_estimate(entry, "founders", hs_chance_estimate(founders));
    hs_json_estimate(entry, "foals", hs_chance_estimate(foals));
    hs_json_bool(entry, "exact", founders.exact && foals.exact);
    return entry;
}

static void
add_kind_data(const hs_off_type_t *kind, const char *gene, const char *outcome, hs_node_t *list)
{
    hs_node_t *entry =
        hs_add_outcome_data(list, gene, outcome, (hs_chance_t){ .exact = true }, kind->share);
    hs_json_text(entry, "name", kind->name);
    if (kind->cause != NULL) {
        hs_json_text(entry, "cause", kind->cause);
    }
}

static void
add_new_feature(const hs_assessment_t *assessment, const hs_feature_shares_t *shares,
                hs_node_t *list, GArray *kinds)
{
    const hs_facet_t *facet = shares->facet;
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(shares->rule, reads);
    hs_off_type_t kind = { g_strdup(shares->name),
                           shares->foals.probability > 0
                               ? hs_off_type_cause(assessment, shares->rule, reads)
                               : NULL,
                           shares->foals,
                           hs_rule_ref(shares->rule),
                           facet,
                           shares->feature };
    add_kind_data(&kind,
                  facet->gene != NULL              ? facet->gene->key
                  : facet->kind == HS_FACET_COLOUR ? "colour"
                                                   : "birth-colour",
                  shares->feature != NULL ? shares->feature->outcome->id : "not-shown", list);
    if (kind.cause != NULL && !shares->implied) {
        g_array_append_val(kinds, kind);
    } else {
        kind_clear(&kind);
    }
}

/* The off-type looks that hold nothing new, but put it together in a new way. Returns the share of
 * the first foals that the likeliest few leave over. */
static hs_estimate_t
add_combinations(const hs_assessment_t *assessment, hs_node_t *list, GArray *kinds)
{
    bool reads[HS_MAX_GENES] = { false };
    g_autoptr(hs_rule_t) familiar = hs_rule_constant(true);
    HS_FOR_EACH (const hs_feature_shares_t, shares, assessment->looks) {
        hs_rule_genes(shares->rule, reads);
        if (shares->is_new) {
            familiar = hs_rule_and(familiar, hs_rule_not(hs_rule_ref(shares->rule)));
        }
    }
    g_autoptr(hs_rule_t) mixed =
        hs_rule_and(hs_rule_ref(assessment->off_type_rule), hs_rule_ref(familiar));
    hs_estimate_t left = hs_chance_estimate(hs_first_foals(assessment, mixed));
    if (left.value == 0 || assessment->pool->strains->len > MOST_STRAINS) {
        return left;
    }
    g_autoptr(GArray) looks =
        hs_likeliest_looks(assessment->foals, assessment->facets, mixed, MOST_COMBINATIONS);
    double rounding = 1e-9 * left.value;
    HS_FOR_EACH (const hs_likely_look_t, look, looks) {
        hs_off_type_t kind = { g_strconcat(look->name, " and nothing else", NULL),
                               hs_off_type_cause(assessment, look->rule, reads),
                               hs_exact_chance(look->share), .rule = hs_rule_ref(look->rule) };
        add_kind_data(&kind, "look", look->name, list);
        g_array_append_val(kinds, kind);
        left.value -= look->share;
    }
    return left.value > rounding ? left : (hs_estimate_t){ 0 };
}

static void
describe_kinds(const hs_assessment_t *assessment, const GArray *kinds, hs_estimate_t others,
               hs_answer_t *answer)
{
    hs_answer_heading(answer, HS_OFF_TYPES_TITLE "%s",
                      assessment->unknown->len > 0 ? ", by the known genes alone" : "");
    hs_answer_table(answer, HS_NAMES("Foal", "How often", "Comes from"));
    hs_answer_shorten(answer, BRIEF_ROWS);
    double sum = others.value;
    HS_FOR_EACH (const hs_off_type_t, kind, kinds) {
        sum += kind->share.probability;
        hs_answer_row(answer, HS_NAMES(kind->name, hs_chance_text(kind->share).text, kind->cause));
    }
    if (others.value > 0) {
        hs_answer_row(answer, HS_NAMES(kinds->len > 0 ? "other looks" : "many looks",
                                       hs_about_share_text(others).text,
                                       "new combinations of what founders show"));
    }
    if (sum > 1.01 * assessment->off_type.probability) {
        hs_answer_say(answer, "A foal that is new in two ways is in both rows.");
    }
}

GArray *
hs_breed_off_types(const hs_assessment_t *assessment, hs_answer_t *answer, hs_node_t *data)
{
    g_autoptr(hs_node_t) unwanted = hs_node_new(HS_NODE_MAP);
    hs_node_t *list = hs_json_list(data != NULL ? data : unwanted, "off_types");
    GArray *kinds = hs_off_types_new();
    HS_FOR_EACH (const hs_feature_shares_t, shares, assessment->looks) {
        if (shares->is_new) {
            add_new_feature(assessment, shares, list, kinds);
        }
    }
    hs_estimate_t others = assessment->off_type.probability > 0
                               ? add_combinations(assessment, list, kinds)
                               : (hs_estimate_t){ 0 };
    hs_sort_largest_first(kinds, hs_off_type_t, share.probability);
    if (answer != NULL && (kinds->len > 0 || others.value > 0)) {
        describe_kinds(assessment, kinds, others, answer);
    }
    return kinds;
}
