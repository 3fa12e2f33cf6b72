#include "analysis/validate/outcomes.h"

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
    for (size_t i = 0; i < gene->num_outcomes; i++) {
        const hs_outcome_t *outcome = &gene->outcomes[i];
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
    GArray *rows = g_array_new(false, false, sizeof(row_t));
    g_array_set_clear_func(rows, row_clear);
    for (size_t i = 0; i < assessment->looks->len; i++) {
        const hs_feature_shares_t *shares = hs_feature_shares_at(assessment->looks, i);
        if (shares->facet->kind == HS_FACET_COLOUR) {
            add_row(rows, assessment, NULL, shares->feature->id, shares->name, shares->rule);
        }
    }
    hs_sort_largest_first(rows, row_t, weight);
    for (size_t place = 0; place < catalogue->code_order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->code_order, place);
        if (hs_breed_holds(assessment, gene) &&
            !g_ptr_array_find(assessment->withheld, gene->key, NULL)) {
            add_gene(rows, assessment, gene);
        }
    }
    return rows;
}

void
hs_describe_unlisted(hs_answer_t *answer, size_t count, const char *what)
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
        if (count < HS_REVIEW_ROWS || all) {
            hs_answer_row(answer, HS_NAMES(row->name, hs_chance_text(row->founders).text,
                                           hs_chance_text(row->foals).text));
        }
    }
    hs_describe_unlisted(answer, all ? 0 : count - MIN(count, HS_REVIEW_ROWS), "rarer colour");
}

/* By a point, or by a tenth of itself. Fertility, which a breed leaves to the game unless it names
 * it, shifts alike in all of them, and an unknown gene's pairs say nothing of its outcomes. */
static bool
is_worth_listing(const hs_pool_t *pool, const row_t *row)
{
    double gap = fabs(row->foals.probability - row->founders.probability);
    double smaller = fmin(row->founders.probability, row->foals.probability);
    bool left_to_game =
        !pool->wild && hs_pool_strain(pool, 0)->tables[row->gene->index] == row->gene->founders;
    return !left_to_game && row->gene->kind != HS_KIND_PLAIN &&
           (gap >= 0.01 || gap > 0.1 * smaller);
}

static void
describe_genes(const hs_pool_t *pool, const GArray *rows, bool all, hs_answer_t *answer)
{
    const hs_gene_t *last = NULL;
    size_t unlisted = 0;
    hs_answer_heading(answer, all ? "Gene by gene" : "What shifts, gene by gene");
    for (size_t i = 0; i < rows->len; i++) {
        const row_t *row = &g_array_index(rows, row_t, i);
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
    }
    if (last == NULL) {
        hs_answer_say(answer, "No known gene that the pool sets shifts by much.");
    }
    hs_describe_unlisted(answer, unlisted, "other outcome");
}

hs_node_t *
hs_add_outcome_data(hs_node_t *list, const char *gene, const char *outcome, hs_chance_t founders,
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

void
hs_describe_outcomes(const hs_assessment_t *assessment, bool all, hs_answer_t *answer,
                     hs_node_t *entry)
{
    g_autoptr(GArray) rows = list_rows(assessment);
    describe_colours(assessment, rows, all, answer);
    describe_genes(assessment->pool, rows, all, answer);
    hs_node_t *list = hs_json_list(entry, "outcomes");
    for (size_t i = 0; i < rows->len; i++) {
        const row_t *row = &g_array_index(rows, row_t, i);
        hs_add_outcome_data(list, row->gene != NULL ? row->gene->key : "colour", row->id,
                            row->founders, row->foals);
    }
}
