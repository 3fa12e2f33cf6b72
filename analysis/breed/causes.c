#include "analysis/breed/causes.h"

#include "analysis/odds/exact.h"
#include "core/catalogue/gene_words.h"
#include "core/ranking.h"

#include <math.h>

#include "core/text/strings.h"

enum { MOST_CARRIER_PAIRS = 5 };

/* A gene is named as the cause of an off-type when this share of such foals has a pair that no
 * founder has. */
static const double CAUSAL_SHARE = 0.9;

static void
load_clear(void *data)
{
    hs_rule_unref(((hs_genetic_load_t *) data)->pairs);
}

static hs_rule_t *
possible_rule(const hs_possible_pairs_t *possible, const hs_gene_t *gene)
{
    return hs_rule_pairs(gene, possible->pairs[HS_OF_EITHER][gene->index]);
}

hs_rule_t *
hs_lethal_pairs(const hs_assessment_t *assessment, const hs_loss_t *loss)
{
    const hs_gene_t *gene = hs_catalogue_find(assessment->catalogue, loss->key);
    hs_fate_t fate = loss->at_birth ? HS_DIES_AT_BIRTH : HS_LOST_AT_CONCEPTION;
    return hs_rule_and(hs_fate_rule(gene, fate, assessment->mode),
                       possible_rule(assessment->conceived, gene));
}

GArray *
hs_lethal_loads(const hs_assessment_t *assessment)
{
    GArray *loads = hs_owning_array(hs_genetic_load_t, load_clear);
    HS_FOR_EACH (const hs_loss_t, loss, assessment->lost.causes) {
        hs_genetic_load_t load = { hs_lethal_pairs(assessment, loss),
                                   { .probability = loss->share } };
        g_array_append_val(loads, load);
    }
    hs_sort_largest_first(loads, hs_genetic_load_t, share.probability);
    return loads;
}

GArray *
hs_harmful_loads(const hs_assessment_t *assessment)
{
    GArray *loads = hs_owning_array(hs_genetic_load_t, load_clear);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, assessment->catalogue->code_order) {
        g_autoptr(hs_rule_t) pairs =
            hs_rule_and(hs_rule_and(hs_rule_harmful(gene), possible_rule(assessment->living, gene)),
                        hs_fate_rule(gene, HS_LIVES, assessment->mode));
        if (pairs->kind == HS_RULE_PAIRS) {
            hs_genetic_load_t load = { hs_rule_ref(pairs), hs_first_foals(assessment, pairs) };
            g_array_append_val(loads, load);
        }
    }
    hs_sort_largest_first(loads, hs_genetic_load_t, share.probability);
    return loads;
}

char *
hs_load_condition(const hs_genetic_load_t *self)
{
    /* Pairs run from the most dominant alleles to the default, so the last is the mildest. */
    const hs_gene_t *gene = self->pairs->gene;
    hs_horse_t horse = { 0 };
    hs_pair_t *pair = &horse.pairs[gene->index];
    for (*pair = (hs_pair_t) (gene->num_pairs - 1); !hs_rule_has_pair(self->pairs, *pair);) {
        --*pair;
    }
    const hs_pair_effects_t *effects = &gene->effects[*pair];
    return gene->kind == HS_KIND_DISORDER ? g_strdup(hs_horse_outcome(&horse, gene)->name)
           : effects->condition != NULL && effects->adds[HS_HEALTH] < 0
               ? g_strdup_printf("poorer health (%g points less)", -effects->adds[HS_HEALTH])
               : g_strdup_printf("a pair at %s that would be lethal with full health rules",
                                 gene->key);
}

void
hs_mark_causal_alleles(const hs_rule_t *pairs, bool alleles[HS_MAX_ALLELES])
{
    const hs_gene_t *gene = pairs->gene;
    for (size_t copy = 0; copy < 2 * gene->num_pairs; copy++) {
        hs_allele_t allele = hs_pair_allele((hs_pair_t) (copy / 2), (int) (copy % 2));
        alleles[allele] |= hs_rule_has_pair(pairs, (hs_pair_t) (copy / 2)) &&
                           allele != gene->default_allele && !hs_gene_is_placeholder(gene, allele);
    }
}

/* The `causal` alleles that the ranked pairs hold, or the gene if they are many. */
static char *
alleles_text(const hs_gene_t *gene, const GArray *pairs, const bool *causal)
{
    enum { MOST_ALLELES = 2 };
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (size_t copy = 0; copy < 2 * (size_t) pairs->len; copy++) {
        hs_allele_t allele =
            hs_pair_allele((hs_pair_t) hs_ranked(pairs, copy / 2), (int) (copy % 2));
        g_autofree char *name = causal[allele] ? hs_allele_name(gene, allele) : NULL;
        if (name != NULL) {
            hs_strings_add_once(names, name);
        }
    }
    return names->len == 0 || names->len > MOST_ALLELES ? hs_gene_words(gene)
                                                        : hs_few_text(names, names->len);
}

/* As a breed file has them: "kit SB1/N and W20/N". The key is left out after itself. */
static char *
pairs_text(const hs_gene_t *gene, const GArray *pairs, const char *after)
{
    if (pairs->len > MOST_CARRIER_PAIRS) {
        return g_strdup_printf("%u pairs at %s", pairs->len, gene->key);
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH (const hs_ranked_t, pair, pairs) {
        g_ptr_array_add(names, hs_gene_pair_text(gene, (hs_pair_t) pair->index));
    }
    g_autofree char *list = hs_few_text(names, names->len);
    return g_str_equal(after, gene->key) ? g_steal_pointer(&list)
                                         : g_strconcat(gene->key, " ", list, NULL);
}

char *
hs_carriers_text(const hs_assessment_t *assessment, const hs_rule_t *pairs)
{
    const hs_gene_t *gene = pairs->gene;
    bool causal[HS_MAX_ALLELES] = { false };
    hs_mark_causal_alleles(pairs, causal);
    causal[gene->default_allele] = hs_rule_has_pair(pairs, hs_gene_default_pair(gene, false)) ||
                                   hs_rule_has_pair(pairs, hs_gene_default_pair(gene, true)) ||
                                   memchr(causal, true, sizeof causal) == NULL;
    g_autoptr(GArray) ranking = hs_ranking_new();
    double total = 0;
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        if (pair != hs_gene_default_pair(gene, false) &&
            (causal[hs_pair_allele(pair, 0)] || causal[hs_pair_allele(pair, 1)])) {
            total += assessment->founder_shares[gene->index][pair];
            hs_ranking_add(ranking, pair, assessment->founder_shares[gene->index][pair]);
        }
    }
    if (total == 0 &&
        (hs_eye_locus(assessment->catalogue->eyes, gene) & assessment->living->overwritten) != 0) {
        return g_strdup("eyes that coat genes gave to the parents");
    }
    hs_ranking_sort(ranking);
    g_autofree char *what = alleles_text(gene, ranking, causal);
    g_autofree char *which = pairs_text(gene, ranking, what);
    return g_strdup_printf("%s (%s, in %s of founders)", what, which,
                           hs_percent_text(hs_summed_share(total)).text);
}

/* The pairs that such foals have and no founder has, if nearly all of them have one; else NULL. */
static hs_rule_t *
new_pairs(const hs_assessment_t *assessment, const hs_rule_t *foals, const hs_gene_t *gene)
{
    g_autofree bool *pairs = g_new0(bool, gene->num_pairs);
    double total = 0;
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        if (assessment->living->pairs[HS_OF_EITHER][gene->index][pair] &&
            assessment->founder_shares[gene->index][pair] == 0) {
            g_autoptr(hs_rule_t) rule = hs_rule_is(gene, pair);
            double share = hs_odds_chance(assessment->foals, rule, foals).probability;
            pairs[pair] = share > 0;
            total += share;
        }
    }
    return total >= CAUSAL_SHARE ? hs_rule_pairs(gene, pairs) : NULL;
}

/* Whether such foals hold the gene's pairs in other shares than all foals do. */
static bool
is_associated(const hs_assessment_t *assessment, const hs_rule_t *foals, const hs_gene_t *gene)
{
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        if (assessment->living->pairs[HS_OF_EITHER][gene->index][pair]) {
            g_autoptr(hs_rule_t) rule = hs_rule_is(gene, pair);
            if (fabs(hs_odds_chance(assessment->foals, rule, foals).probability -
                     hs_first_foals(assessment, rule).probability) > HS_NOTICEABLE) {
                return true;
            }
        }
    }
    return false;
}

char *
hs_off_type_cause(const hs_assessment_t *assessment, const hs_rule_t *foals, const bool *reads)
{
    g_autoptr(GPtrArray) causal = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) varying = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, assessment->catalogue->code_order) {
        if (reads[gene->index] && hs_breed_holds(assessment, gene)) {
            g_autoptr(hs_rule_t) pairs = new_pairs(assessment, foals, gene);
            if (pairs != NULL) {
                g_ptr_array_add(causal, hs_carriers_text(assessment, pairs));
            }
            g_ptr_array_add(varying, (void *) gene);
        }
    }
    if (causal->len > 0) {
        g_ptr_array_add(causal, NULL);
        return hs_list_text((const char *const *) causal->pdata, "with");
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, varying) {
        if (is_associated(assessment, foals, gene)) {
            g_ptr_array_add(names, hs_gene_exact_words(gene));
        }
    }
    g_autofree char *list = hs_few_text(names, names->len);
    return g_strconcat("new combinations of ", names->len > 0 ? list : "genes", NULL);
}

static bool
share_in(const hs_catalogue_t *catalogue, const hs_pool_t *pool, hs_health_mode_t mode,
         const hs_rule_t *rule, uint64_t generation, double *share)
{
    g_autoptr(hs_odds_t) odds = hs_odds_new_in_mode(catalogue, pool, generation, mode);
    return hs_odds_exact(odds, rule, NULL, HS_ALIVE, share);
}

hs_share_change_t
hs_expected_change(const hs_catalogue_t *catalogue, const hs_pool_t *pool, hs_health_mode_t mode,
                   const hs_rule_t *rule, uint64_t generation)
{
    double start = 0, first = 0, without_lethals = 0, end = 0;
    if (!share_in(catalogue, pool, mode, rule, 0, &start) ||
        !share_in(catalogue, pool, HS_HEALTH_OFF, rule, 1, &first)) {
        return (hs_share_change_t){ NAN, NAN, NAN };
    }
    if (!share_in(catalogue, pool, mode, rule, generation, &end) ||
        !share_in(catalogue, pool, HS_HEALTH_OFF, rule, generation, &without_lethals)) {
        return generation > 1 ? hs_expected_change(catalogue, pool, mode, rule, 1)
                              : (hs_share_change_t){ NAN, NAN, NAN };
    }
    return (hs_share_change_t){ without_lethals - start, first - start, end - without_lethals };
}

const char *
hs_equilibrium_text(hs_share_change_t change)
{
    return fabs(change.to_equilibrium - change.at_once) <= 0.1 * fabs(change.to_equilibrium)
               ? "breeding reshuffles the founders' pairs, which settles in one generation"
               : "breeding reshuffles the founders' pairs, which settles over some generations";
}
