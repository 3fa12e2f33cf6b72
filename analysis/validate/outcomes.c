#include "analysis/validate/outcomes.h"

#include "analysis/breed/causes.h"
#include "analysis/breed/off_types.h"
#include "core/catalogue/gene_words.h"
#include "core/ranking.h"

#include <math.h>

typedef struct {
    const hs_gene_t *gene; /* NULL for a colour */
    char *id;              /* an outcome's, "not-shown", or a plain locus's pair */
    char *name;
    hs_chance_t founders, foals;
    double weight; /* both together */
} row_t;

static void
row_clear(void *data)
{
    g_free(((row_t *) data)->id);
    g_free(((row_t *) data)->name);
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

static void
describe_colours(const hs_assessment_t *assessment, const GArray *rows, hs_answer_t *answer)
{
    hs_answer_heading(answer, "Colours%s",
                      assessment->unknown->len > 0 ? ", by the known genes alone" : "");
    hs_answer_table(answer, HS_NAMES("Colour", "Founders", "First foals"));
    HS_FOR_EACH (const row_t, row, rows) {
        if (row->gene == NULL) {
            hs_answer_row(answer, HS_NAMES(row->name, hs_chance_text(row->founders).text,
                                           hs_chance_text(row->foals).text));
        }
    }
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

/* The outcomes that shift, or else the others. */
static void
describe_genes(const hs_pool_t *pool, const GArray *rows, bool shifting, hs_answer_t *answer)
{
    bool any = false, of_parts = false;
    HS_FOR_EACH (const row_t, row, rows) {
        if (row->gene == NULL || is_worth_listing(pool, row) != shifting) {
            continue;
        }
        if (!any) {
            hs_answer_heading(answer, shifting ? "What shifts, gene by gene"
                                               : "The other outcomes, gene by gene");
            hs_answer_table(answer, HS_NAMES("Gene", "Outcome", "Founders", "First foals"));
        }
        g_autofree char *gene = hs_gene_title(row->gene);
        hs_answer_row(answer, HS_NAMES(gene, row->name, hs_chance_text(row->founders).text,
                                       hs_chance_text(row->foals).text));
        any = true;
        of_parts |= row->gene->part_of != NULL;
    }
    if (of_parts) {
        hs_answer_say(answer, "The shape or colour of a part goes by its gene here, whether or not "
                              "the horse has the part.");
    }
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
    describe_lost(assessment, answer);
    describe_harmed(assessment, answer);
    g_autoptr(GArray) rows = list_rows(assessment);
    describe_colours(assessment, rows, answer);
    describe_genes(assessment->pool, rows, true, answer);
    if (all) {
        describe_genes(assessment->pool, rows, false, answer);
    }
    hs_node_t *list = hs_json_list(entry, "outcomes");
    HS_FOR_EACH (const row_t, row, rows) {
        hs_add_outcome_data(list, row->gene != NULL ? row->gene->key : "colour", row->id,
                            row->founders, row->foals);
    }
}
