#include "analysis/cross/genes.h"

#include "analysis/cross/sampled_foals.h"
#include "core/catalogue/gene_words.h"
#include "core/text/estimate.h"

enum { MOST_GENES_LISTED = 10, MOST_SHARES = 16 };

/* The foals of one sex, or of both. */
typedef struct {
    const char *name; /* NULL for both */
    bool stallion;
    const hs_rule_t *rule;
    double sampled; /* how many were simulated; 0 if the shares are exact */
} cohort_t;

/* Shares in words, and in data beside their standard errors. */
typedef struct {
    GPtrArray *texts;
    hs_node_t *map, *errors;
    double sampled;
} shares_t;

static void
add_share(const shares_t *self, const char *key, const char *name, double share)
{
    if (share > 0) {
        double error = self->sampled > 0
                           ? hs_binomial_estimate(share * self->sampled, self->sampled).error
                           : 0;
        hs_json_number(self->map, key, share);
        hs_json_number(self->errors, key, error);
        g_ptr_array_add(
            self->texts,
            g_strdup_printf("%s %s", name,
                            hs_about_percent_text((hs_estimate_t){ share, error }).text));
    }
}

static char *
shares_text(GPtrArray *texts, bool in_full)
{
    if (texts->len > MOST_SHARES && !in_full) {
        return g_strdup_printf("%u kinds, which --all lists", texts->len);
    }
    g_ptr_array_add(texts, NULL);
    return g_strjoinv(", ", (char **) texts->pdata);
}

static double
outcome_share(hs_odds_t *foals, const hs_gene_t *gene, const hs_outcome_t *outcome, cohort_t cohort,
              const double *shares)
{
    if (!hs_odds_overwrites(foals, gene)) {
        return hs_odds_chance(foals, outcome->rule, cohort.rule).probability;
    }
    double share = 0;
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        share += hs_rule_has_pair(outcome->rule, pair) ? shares[pair] : 0;
    }
    return hs_summed_share(share);
}

/* `shares` are by pair. */
static void
describe_shares(hs_odds_t *foals, const hs_gene_t *gene, cohort_t cohort, const double *shares,
                hs_node_t *entry, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func(g_free);
    shares_t list = { pairs, hs_json_map(entry, "pairs"), .sampled = cohort.sampled };
    list.errors = hs_json_map(entry, "pairs_standard_error");
    for (unsigned a = 0; a < gene->num_alleles; a++) {
        for (unsigned b = a; b < gene->num_alleles; b++) {
            double share = shares[hs_pair(a, b)];
            g_autofree char *pair = share > 0 ? hs_gene_pair_text(gene, hs_pair(a, b)) : NULL;
            add_share(&list, pair, pair, share);
        }
    }
    g_autoptr(GPtrArray) outcomes = g_ptr_array_new_with_free_func(g_free);
    list.texts = outcomes;
    list.map = hs_json_map(entry, "outcomes");
    list.errors = hs_json_map(entry, "outcomes_standard_error");
    for (size_t i = 0; i < gene->num_outcomes; i++) {
        const hs_outcome_t *outcome = &gene->outcomes[i];
        /* "wild" would read as the pool of that name. */
        g_autofree char *words = g_str_equal(outcome->id, "wild") ? g_strdup("does not show")
                                                                  : hs_outcome_words(outcome);
        add_share(&list, outcome->id, words, outcome_share(foals, gene, outcome, cohort, shares));
    }
    g_autofree char *name = hs_gene_label(gene);
    g_autofree char *label = g_strjoin(", ", name, cohort.name, NULL);
    g_autofree char *pairs_text = shares_text(pairs, answer->in_full),
                    *outcomes_text = shares_text(outcomes, answer->in_full);
    hs_phrase_t seen = { "" };
    if (hs_gene_has_needs(gene)) {
        g_autoptr(hs_rule_t) shows = hs_rule_shows(gene);
        double share = hs_odds_chance(foals, shows, cohort.rule).probability;
        hs_json_number(entry, "shows", share);
        seen = hs_phrase(" It can be seen on %s.", hs_percent_text(share).text);
    }
    hs_answer_item(answer, "%s: %s. %s%s.%s", label, pairs_text,
                   *outcomes_text ? "Outcomes: " : "A plain locus, whose outcomes are unknown",
                   outcomes_text, seen.text);
}

static void
describe_cohort(hs_odds_t *foals, const hs_gene_t *gene, cohort_t cohort, hs_node_t *entry,
                hs_answer_t *answer)
{
    g_autofree double *shares = g_new0(double, gene->num_pairs);
    hs_odds_pair_shares(foals, gene, cohort.stallion, shares);
    describe_shares(foals, gene, cohort, shares, entry, answer);
}

/* Returns whether the shares are exact. If not, they are those of `sample`, which is made once. */
static bool
describe_eye(const hs_mating_t *mating, const hs_gene_t *gene, hs_foal_sample_t **sample,
             hs_node_t *entry, hs_answer_t *answer)
{
    enum { FOALS = 20000 };
    g_autofree double *shares = g_new0(double, gene->num_pairs);
    bool exact = hs_odds_pair_shares(mating->foals, gene, false, shares);
    if (!exact) {
        *sample = *sample != NULL ? *sample : hs_sample_foals(mating, NULL, FOALS);
        const double *counts =
            (*sample)->eyes[__builtin_ctz(hs_eye_locus(mating->foals->catalogue->eyes, gene))];
        for (size_t pair = 0; pair < gene->num_pairs; pair++) {
            shares[pair] = counts[pair] / (*sample)->foals;
        }
    }
    hs_json_bool(entry, "exact", exact);
    describe_shares(mating->foals, gene, (cohort_t){ .sampled = exact ? 0 : (*sample)->foals },
                    shares, entry, answer);
    return exact;
}

/* Pairs differ only at an X-linked gene, but an outcome may read one. */
static bool
sexes_differ(const hs_odds_t *foals, const hs_gene_t *gene)
{
    bool reads[HS_MAX_GENES] = { false }, differ = gene->sex_linked;
    for (size_t i = 0; i < gene->num_outcomes; i++) {
        hs_rule_genes(gene->outcomes[i].rule, reads);
        hs_rule_genes(gene->outcomes[i].needs, reads);
    }
    for (size_t g = 0; g < foals->catalogue->genes->len; g++) {
        differ |= reads[g] && hs_gene_at(foals->catalogue->genes, g)->sex_linked;
    }
    return differ;
}

static void
describe_gene(hs_odds_t *foals, const hs_gene_t *gene, hs_node_t *entry, hs_answer_t *answer)
{
    if (!sexes_differ(foals, gene)) {
        describe_cohort(foals, gene, (cohort_t){ 0 }, entry, answer);
        return;
    }
    g_autoptr(hs_rule_t) colt = hs_rule_stallion(foals->catalogue->sex);
    g_autoptr(hs_rule_t) filly = hs_rule_not(hs_rule_ref(colt));
    if (foals->colts < 1) {
        describe_cohort(foals, gene, (cohort_t){ "fillies", false, filly, 0 },
                        hs_json_map(entry, "fillies"), answer);
    }
    if (foals->colts > 0) {
        describe_cohort(foals, gene, (cohort_t){ "colts", true, colt, 0 },
                        hs_json_map(entry, "colts"), answer);
    }
}

bool
hs_foals_hold(const hs_odds_t *foals, const hs_gene_t *gene)
{
    const hs_lumped_locus_t *locus = &foals->associations[gene->index].locus;
    return gene->kind != HS_KIND_SEX &&
           (hs_gene_always_written(gene) || locus->num_classes > 1U + gene->sex_linked ||
            !hs_lumped_has(locus, gene->default_allele));
}

void
hs_describe_foal_genes(const hs_mating_t *mating, const bool *in_words, const char *source,
                       hs_answer_t *answer)
{
    hs_odds_t *foals = mating->foals;
    const GPtrArray *order = foals->catalogue->code_order;
    g_autofree hs_foal_sample_t *sample = NULL;
    hs_node_t *genes = hs_json_map(answer->data, "genes");
    g_autoptr(hs_answer_t) unsaid = hs_answer_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
    bool said_simulated = false;
    hs_answer_heading(answer, "Living foals, gene by gene");
    for (size_t place = 0; place < order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(order, place);
        if (!hs_foals_hold(foals, gene)) {
            continue;
        }
        bool said = answer->in_full || source == NULL || in_words[gene->index];
        hs_node_t *entry = hs_json_map(genes, gene->key);
        if (!hs_odds_overwrites(foals, gene)) {
            describe_gene(foals, gene, entry, said ? answer : unsaid);
        } else if (!describe_eye(mating, gene, &sample, entry, said ? answer : unsaid)) {
            said_simulated |= said;
        }
        if (!said) {
            g_ptr_array_add(others, hs_gene_words(gene));
        }
    }
    if (others->len > 0) {
        g_autofree char *names = hs_few_text(others, MOST_GENES_LISTED);
        hs_answer_say(answer, "%s also decides %s. --all lists every gene.", source, names);
    }
    if (said_simulated) {
        hs_answer_say(answer,
                      "The shares of eyes that coat genes can overwrite come from %s simulated "
                      "foals, averaged over such couples.",
                      hs_count_text((uint64_t) sample->foals).text);
    }
}
