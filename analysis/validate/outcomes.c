#include "analysis/validate/outcomes.h"

#include "analysis/breed/causes.h"
#include "analysis/odds/looks.h"
#include "core/ranking.h"

#include <math.h>

enum { MOST_ROWS = 12 };

typedef struct {
    const hs_gene_t *gene; /* NULL for a colour */
    char *id;              /* an outcome's, "not-shown", or a plain locus's pair */
    char *name;
    char *cause; /* of an off-type */
    hs_chance_t founders, foals;
    double weight; /* both together */
} row_t;

static void
row_clear(void *data)
{
    g_free(((row_t *) data)->id);
    g_free(((row_t *) data)->name);
    g_free(((row_t *) data)->cause);
}

/* Leaves out what is in neither generation. */
static void
add_row(GArray *rows, const hs_assessment_t *assessment, const hs_gene_t *gene, const char *id,
        const char *name, const hs_rule_t *rule)
{
    if (!hs_possible_allows(assessment->living, rule)) {
        return;
    }
    row_t row = { gene, .founders = hs_odds_chance(assessment->founders, rule, NULL),
                  .foals = hs_first_foals(assessment, rule) };
    row.weight = row.founders.probability + row.foals.probability;
    if (row.weight > 0) {
        row.id = g_strdup(id);
        row.name = g_strdup(name);
        g_array_append_val(rows, row);
    }
}

static void
add_gene(GArray *rows, const hs_assessment_t *assessment, const hs_gene_t *gene)
{
    size_t before = rows->len;
    for (hs_pair_t pair = 0; gene->kind == HS_KIND_PLAIN && pair < gene->num_pairs; pair++) {
        g_autofree char *text = hs_gene_pair_text(gene, pair);
        g_autoptr(hs_rule_t) rule = hs_rule_is(gene, pair);
        add_row(rows, assessment, gene, text, text, rule);
    }
    /* Carriers and wild types look alike, so they count as one. */
    g_autoptr(hs_rule_t) hidden = hs_rule_constant(false);
    HS_FOR_EACH_OF (const hs_outcome_t, outcome, gene->outcomes, gene->num_outcomes) {
        if (outcome->shows) {
            add_row(rows, assessment, gene, outcome->id, outcome->name, outcome->rule);
        } else {
            hidden = hs_rule_or(hidden, hs_rule_ref(outcome->rule));
        }
    }
    if (rows->len > before) {
        add_row(rows, assessment, gene, "not-shown", "Does not show", hidden);
    }
}

/* The colours, commonest first, and then each gene's outcomes in order. */
static GArray *
list_rows(const hs_assessment_t *assessment)
{
    const hs_catalogue_t *catalogue = assessment->catalogue;
    GArray *rows = hs_owning_array(row_t, row_clear);
    HS_FOR_EACH (const hs_feature_shares_t, shares, assessment->looks) {
        if (shares->facet->kind == HS_FACET_COLOUR) {
            add_row(rows, assessment, NULL, shares->feature->id, shares->name, shares->rule);
        }
    }
    hs_sort_largest_first(rows, row_t, weight);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        if (hs_breed_holds(assessment, gene)) {
            add_gene(rows, assessment, gene);
        }
    }
    return rows;
}

/* "--all lists 3 rarer colours as well." */
static void
describe_unlisted(hs_answer_t *answer, size_t count, const char *what)
{
    if (count > 0) {
        hs_answer_say(answer, "--all lists %zu %s%s as well.", count, what, hs_plural(count));
    }
}

static void
describe_colours(const hs_assessment_t *assessment, const GArray *rows, bool all,
                 hs_answer_t *answer)
{
    hs_answer_heading(answer, "Colours%s",
                      assessment->unknown->len > 0 ? ", by the known genes alone" : "");
    hs_answer_table(answer, HS_NAMES("Colour", "Founders", "First foals"));
    size_t count = 0;
    for (; count < rows->len && g_array_index(rows, row_t, count).gene == NULL; count++) {
        const row_t *row = &g_array_index(rows, row_t, count);
        if (count < MOST_ROWS || all) {
            hs_answer_row(answer, HS_NAMES(row->name, hs_chance_text(row->founders).text,
                                           hs_chance_text(row->foals).text));
        }
    }
    describe_unlisted(answer, all ? 0 : count - MIN(count, MOST_ROWS), "rarer colour");
}

/* By a point, or by a tenth of itself. Fertility, which a breed leaves to the game unless it names
 * it, shifts alike in all of them; the wild's hundreds of parts, trails and behaviours would bury
 * the rest; and an unknown gene's pairs say nothing of its outcomes. */
static bool
is_worth_listing(const hs_pool_t *pool, const row_t *row)
{
    double gap = fabs(row->foals.probability - row->founders.probability);
    double smaller = fmin(row->founders.probability, row->foals.probability);
    bool left_to_game = (!pool->wild || hs_gene_is_extra(row->gene)) &&
                        hs_pool_strain(pool, 0)->tables[row->gene->index] == row->gene->founders;
    return !left_to_game && row->gene->kind != HS_KIND_PLAIN &&
           (gap >= 0.01 || gap > 0.1 * smaller);
}

static void
describe_genes(const hs_pool_t *pool, const GArray *rows, bool all, hs_answer_t *answer)
{
    const hs_gene_t *last = NULL;
    size_t unlisted = 0;
    bool of_parts = false;
    hs_answer_heading(answer, all ? "Gene by gene" : "What shifts, gene by gene");
    HS_FOR_EACH (const row_t, row, rows) {
        if (row->gene == NULL) {
            continue;
        }
        if (!all && !is_worth_listing(pool, row)) {
            unlisted++;
            continue;
        }
        if (last == NULL) {
            hs_answer_table(answer, HS_NAMES("Gene", "Outcome", "Founders", "First foals"));
        }
        hs_answer_row(answer, HS_NAMES(row->gene != last ? row->gene->key : "", row->name,
                                       hs_chance_text(row->founders).text,
                                       hs_chance_text(row->foals).text));
        last = row->gene;
        of_parts |= last->part_of != NULL;
    }
    if (of_parts) {
        hs_answer_say(answer, "The shape or colour of a part goes by its gene here, whether or not "
                              "the horse has the part.");
    }
    if (last == NULL) {
        hs_answer_say(answer, "No known gene that the pool sets shifts by much.");
    }
    describe_unlisted(answer, unlisted, "other outcome");
}

static hs_node_t *
add_outcome_data(hs_node_t *list, const char *gene, const char *outcome, hs_chance_t founders,
                 hs_chance_t foals)
{
    hs_node_t *entry = hs_json_map(list, NULL);
    hs_json_text(entry, "gene", gene);
    hs_json_text(entry, "outcome", outcome);
    hs_json_number(entry, "founders", founders.probability);
    hs_json_number(entry, "foals", foals.probability);
    hs_json_bool(entry, "exact", founders.exact && foals.exact);
    return entry;
}

/* Each look tried costs the square of the strains, so with many the looks go unnamed. */
enum { MOST_COMBINATIONS = 4, MOST_STRAINS = 12 };

/* Takes the cause, which may be NULL. */
static void
add_off_type(hs_node_t *entry, GArray *kinds, const char *name, char *cause, hs_chance_t foals)
{
    hs_json_text(entry, "name", name);
    if (cause != NULL) {
        hs_json_text(entry, "cause", cause);
    }
    if (kinds != NULL && cause != NULL) {
        g_array_append_vals(kinds,
                            &(row_t){ .name = g_strdup(name), .cause = cause, .foals = foals }, 1);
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
    hs_node_t *entry = add_outcome_data(
        list, key, shares->feature != NULL ? shares->feature->outcome->id : "not-shown",
        shares->founders, shares->foals);
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(shares->rule, reads);
    add_off_type(entry, shares->implied ? NULL : kinds, shares->name,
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
    HS_FOR_EACH (const hs_feature_shares_t, shares, assessment->looks) {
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
    HS_FOR_EACH (const hs_likely_look_t, look, looks) {
        hs_chance_t foals = { look->share, look->share, look->share, true };
        hs_node_t *entry =
            add_outcome_data(list, "look", look->name, (hs_chance_t){ .exact = true }, foals);
        g_autofree char *name = g_strconcat(look->name, " and nothing else", NULL);
        add_off_type(entry, kinds, name, hs_off_type_cause(assessment, look->rule, reads), foals);
        left -= look->share;
    }
    return left > rounding ? left : 0;
}

static void
describe_off_types(const hs_assessment_t *assessment, bool all, hs_answer_t *answer,
                   hs_node_t *list)
{
    g_autoptr(GArray) kinds = hs_owning_array(row_t, row_clear);
    HS_FOR_EACH (const hs_feature_shares_t, shares, assessment->looks) {
        if (shares->is_new) {
            add_new_feature(assessment, shares, list, kinds);
        }
    }
    double others =
        assessment->off_type.probability > 0 ? add_combinations(assessment, list, kinds) : 0;
    if (kinds->len == 0 && others == 0) {
        return;
    }
    hs_sort_largest_first(kinds, row_t, foals.probability);
    hs_answer_heading(answer, "Off-type foals%s",
                      assessment->unknown->len > 0 ? ", by the known genes alone" : "");
    hs_answer_table(answer, HS_NAMES("Foal", "How often", "Comes from"));
    size_t shown = all ? kinds->len : MIN(kinds->len, MOST_ROWS);
    double sum = others;
    for (size_t i = 0; i < shown; i++) {
        const row_t *kind = &g_array_index(kinds, row_t, i);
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
    describe_unlisted(answer, kinds->len - shown, "rarer one");
}

static void
describe_lost(const hs_assessment_t *assessment, hs_answer_t *answer)
{
    g_auto(hs_lost_foals_t) lost =
        hs_lost_foals_expected(assessment->catalogue, &assessment->losses);
    HS_FOR_EACH (hs_loss_t, loss, lost.causes) {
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
    HS_FOR_EACH (const hs_genetic_load_t, load, loads) {
        g_autofree char *condition = hs_load_condition(load);
        g_autofree char *carriers = hs_carriers_text(assessment, load->pairs);
        hs_answer_row(answer, HS_NAMES(condition, hs_chance_text(load->share).text, carriers));
    }
}

void
hs_describe_outcomes(const hs_assessment_t *assessment, bool all, hs_answer_t *answer,
                     hs_node_t *entry)
{
    describe_off_types(assessment, all, answer, hs_json_list(entry, "off_types"));
    describe_lost(assessment, answer);
    describe_harmed(assessment, answer);
    g_autoptr(GArray) rows = list_rows(assessment);
    describe_colours(assessment, rows, all, answer);
    describe_genes(assessment->pool, rows, all, answer);
    hs_node_t *list = hs_json_list(entry, "outcomes");
    HS_FOR_EACH (const row_t, row, rows) {
        add_outcome_data(list, row->gene != NULL ? row->gene->key : "colour", row->id,
                         row->founders, row->foals);
    }
}
