#include "analysis/summary/mutation.h"

#include "analysis/summary/alleles.h"
#include "analysis/summary/survival.h"
#include "core/catalogue/gene_words.h"
#include "core/catalogue/rule_search.h"
#include "sim/scenario/mutations.h"

/* Pairs that the rule does not tell apart have one class. Free with g_free. */
static unsigned *
pair_classes(const hs_rule_t *rule, const hs_gene_t *gene)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    hs_rule_tests(rule, seen, tests);
    return hs_pair_classes(tests, gene);
}

/* The share of horses that have moved to a class of the gene's pairs that could explain the look's
 * move: for a rise, one that allows the look. */
static double
share_moved(const hs_herd_view_t *view, const hs_herd_look_t *look, const hs_gene_labels_t *labels)
{
    const hs_gene_t *gene = labels->gene;
    g_autofree unsigned *class_of = pair_classes(look->rule, gene);
    g_autofree double *gains = g_new0(double, gene->num_pairs);
    for (size_t k = labels->first[HS_PAIRS]; k < labels->end[HS_PAIRS]; k++) {
        hs_pair_t pair = 0;
        if (hs_gene_parse_pair(gene, hs_view_label(view, HS_PAIRS, k).name, &pair, NULL)) {
            gains[class_of[pair]] += hs_view_share(view, HS_PAIRS, view->last, k) -
                                     hs_view_share(view, HS_PAIRS, view->first, k);
        }
    }
    g_autofree bool *only = g_new0(bool, gene->num_pairs);
    bool *possible[HS_MAX_GENES] = { NULL };
    possible[gene->index] = only;
    g_autoptr(GArray) examples = hs_class_examples(gene, class_of, NULL);
    double moved = 0;
    HS_FOR_EACH (const hs_pair_t, pair, examples) {
        only[*pair] = true;
        if (gains[class_of[*pair]] > 0 &&
            (look->shares[1] < look->shares[0] || hs_rule_can_hold(look->rule, possible))) {
            moved += gains[class_of[*pair]];
        }
        only[*pair] = false;
    }
    return moved;
}

/* By pair, whether the herd started with both its alleles. Free with g_free. */
static bool *
starting_pairs(const hs_herd_view_t *view, const hs_gene_labels_t *labels)
{
    bool held[HS_MAX_ALLELES] = { false };
    for (size_t k = labels->first[HS_ALLELES]; k < labels->end[HS_ALLELES]; k++) {
        int allele = hs_gene_allele(labels->gene, hs_view_label(view, HS_ALLELES, k).name);
        if (allele >= 0) {
            held[allele] = hs_view_share(view, HS_ALLELES, view->first, k) > 0;
        }
    }
    bool *pairs = g_new(bool, labels->gene->num_pairs);
    for (size_t pair = 0; pair < labels->gene->num_pairs; pair++) {
        pairs[pair] =
            held[hs_pair_allele((hs_pair_t) pair, 0)] && held[hs_pair_allele((hs_pair_t) pair, 1)];
    }
    return pairs;
}

double
hs_most_mutated(const hs_herd_view_t *view, const hs_herd_look_t *look)
{
    bool reads[HS_MAX_GENES] = { false }, *unmutated[HS_MAX_GENES] = { NULL };
    hs_rule_genes(look->rule, reads);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) genes = hs_view_genes(view);
    double most = 0;
    HS_FOR_EACH (const hs_gene_labels_t, labels, genes) {
        const hs_gene_t *gene = labels->gene;
        if (gene == NULL || !reads[gene->index]) {
            continue;
        }
        double rate = hs_scenario_mutation_at(view->scenario, gene);
        if (rate > 0) {
            most +=
                fmin(rate * hs_view_generation(view, view->last), share_moved(view, look, labels));
            unmutated[gene->index] = starting_pairs(view, labels);
            g_ptr_array_add(owned, unmutated[gene->index]);
        }
    }
    if (look->shares[0] == 0 && owned->len > 0 && !hs_rule_can_hold(look->rule, unmutated)) {
        return 1;
    }
    /* What falls loses only those of its own horses that mutate. */
    return look->shares[1] < look->shares[0] ? most * look->shares[0] : most;
}

/* Whether mutation is the only way in for an allele that no founder has. */
static bool
is_closed(const hs_herd_view_t *view)
{
    bool closed = view->own->migrations->len == 0 && view->own->feedings->len == 0;
    HS_FOR_EACH (const hs_regime_t, regime, view->own->regimes) {
        closed &= regime->sires_from == view->herd && regime->dams_from == view->herd;
    }
    return closed;
}

static void
describe_new_alleles(const hs_herd_view_t *view, hs_output_t to)
{
    double horses = hs_view_number(view, HS_DATA_TOTAL_HORSES, view->last, 0) /
                    hs_view_number(view, HS_DATA_LIVING, view->last, 0);
    /* Each allele comes and goes by itself, so the variances among herds add up. */
    double alleles = 0, copies = 0, variances[2] = { 0, 0 };
    for (size_t k = 0; k < hs_view_labels(view, HS_ALLELES); k++) {
        if (hs_view_share(view, HS_ALLELES, view->first, k) == 0) {
            double held = 1 - hs_view_lost(view, view->last, k);
            alleles += held;
            copies += 2 * horses * hs_view_share(view, HS_ALLELES, view->last, k);
            variances[0] += held * (1 - held);
            variances[1] +=
                pow(2 * horses * hs_view_number(view, HS_DATA_ALLELE_SPREAD, view->last, k), 2);
        }
    }
    double herds = hs_view_number(view, HS_DATA_LIVING, view->last, 0);
    /* Where none was seen, the error is that of one. */
    hs_estimate_t means[] = {
        hs_mean_estimate(alleles, sqrt(fmax(variances[0], (alleles == 0) / herds)), herds),
        hs_mean_estimate(copies, sqrt(fmax(variances[1], (alleles == 0) / herds)), herds)
    };
    hs_node_t *data = hs_json_map(to.data, "mutation");
    hs_json_estimate(data, "alleles", means[0]);
    hs_json_estimate(data, "copies", means[1]);
    hs_phrase_t of_alleles = hs_average_text(view, means[0]),
                of_copies = hs_average_text(view, means[1]);
    hs_answer_item(to.answer,
                   "By generation %s, mutation has left %s of %s with %s allele%s that no founder "
                   "had, in %s cop%s.",
                   hs_count_text(hs_view_generation(view, view->last)).text,
                   view->scenario->replicates > 1 ? "the average herd" : "this one herd",
                   hs_count_text((uint64_t) llround(horses)).text, of_alleles.text,
                   g_str_equal(of_alleles.text, "1") ? "" : "s", of_copies.text,
                   g_str_equal(of_copies.text, "1") ? "y" : "ies");
}

/* The share of all copies at which as many turn back as mutate. NaN unless these two alleles turn
 * into each other, and no other mutation touches the gene. */
static double
balance_of(const hs_herd_view_t *view, const hs_mutating_gene_t *entry)
{
    const hs_scenario_t *scenario = view->scenario;
    hs_mutation_t there = g_array_index(entry->mutations, hs_mutation_t, 0);
    double back = hs_mutation_rate(scenario->named_mutations, entry->gene, there.to, there.from);
    if (back == 0 || entry->mutations->len > 2 ||
        (scenario->shared_mutation > 0 &&
         g_ptr_array_find(scenario->mutable_genes, entry->gene, NULL))) {
        return NAN;
    }
    double both = hs_copies_estimate(view, view->first, entry->gene, there.from).value +
                  hs_copies_estimate(view, view->first, entry->gene, there.to).value;
    return both > 1 - 1e-6 ? there.rate / (there.rate + back) : NAN;
}

/* Of the allele that the gene's first entry makes. */
static void
describe_named(const hs_herd_view_t *view, const hs_mutating_gene_t *entry, bool in_words,
               hs_output_t to)
{
    const hs_gene_t *gene = entry->gene;
    hs_mutation_t first = g_array_index(entry->mutations, hs_mutation_t, 0);
    hs_estimate_t start = hs_copies_estimate(view, view->first, gene, first.to);
    hs_estimate_t end = hs_copies_estimate(view, view->last, gene, first.to);
    double balance = balance_of(view, entry);
    hs_node_t *data = hs_json_map(to.data, gene->key);
    hs_json_text(data, "allele", gene->alleles[first.to]);
    hs_json_estimate(data, "start", start);
    hs_json_estimate(data, "end", end);
    hs_json_number(data, "balance", balance);
    if (!in_words) {
        return;
    }
    g_autofree char *name = hs_gene_words(gene);
    if (hs_view_allele_label(view, gene, first.from) < 0) {
        hs_answer_item(to.answer, "No horse has the %s allele of %s, so it never mutates to %s.",
                       gene->alleles[first.from], name, gene->alleles[first.to]);
        return;
    }
    hs_phrase_t settles = hs_phrase(" Mutation alone would settle it at %s.",
                                    isnan(balance) ? "" : hs_percent_text(balance).text);
    g_autofree char *course = hs_allele_course_text(view, gene, first.to);
    hs_answer_item(to.answer, "With mutation%s, %s.%s",
                   hs_view_survival_reads(view, gene) ? " and selection" : "", course,
                   isnan(balance) ? "" : settles.text);
}

void
hs_describe_mutation_headline(const hs_herd_view_t *view, hs_output_t to)
{
    enum { MOST_TOLD = 2 };
    const GArray *genes = view->scenario->named_mutations->genes;
    if (view->last == view->first) {
        return;
    }
    if (view->scenario->shared_mutation > 0 && is_closed(view)) {
        describe_new_alleles(view, to);
    }
    to.data = genes->len > 0 ? hs_json_map(to.data, "named_mutation") : NULL;
    for (size_t i = 0; i < genes->len; i++) {
        describe_named(view, &g_array_index(genes, hs_mutating_gene_t, i), i < MOST_TOLD, to);
    }
}
