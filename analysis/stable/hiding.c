#include "analysis/stable/hiding.h"

#include "core/catalogue/gene_words.h"
#include "core/ranking.h"
#include "core/text/estimate.h"

#include <math.h>

enum { MOST_HORSES = 20, MOST_GENES = 4, MOST_NAMES = 4, MOST_LETHALS = 4 };

/* What the records must add to the pool's own odds, for a chance to be worth a mention. */
static const double NEWS = 0.2;

typedef struct {
    const hs_posterior_t *posterior;
    const hs_stable_evidence_t *evidence;
    const hs_kinship_t *kinship;
    bool all;
    bool *carries_lethal[HS_MAX_GENES]; /* by gene index, then pair; NULL if no pair does */
    hs_answer_t *answer;
} hiding_t;

/* By pair: whether it holds a variant that some lethal pair does. */
static bool *
lethal_carriers(const hs_stable_evidence_t *evidence, const hs_gene_t *gene)
{
    bool lethal[HS_MAX_ALLELES] = { false }, *pairs = NULL;
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        if (hs_pair_fate(gene, pair, evidence->health) != HS_LIVES) {
            hs_mark_alleles(pair, lethal);
        }
    }
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        for (int slot = 0; slot < 2; slot++) {
            hs_allele_t allele = hs_pair_allele(pair, slot);
            if (lethal[allele] && allele != gene->default_allele &&
                !hs_gene_is_placeholder(gene, allele)) {
                pairs = pairs != NULL ? pairs : g_new0(bool, gene->num_pairs);
                pairs[pair] = true;
            }
        }
    }
    return pairs;
}

/* `pairs` has the chance of each of the gene's. */
static double
lethal_share(const hiding_t *self, const hs_gene_t *gene, const double *pairs)
{
    const bool *carries = self->carries_lethal[gene->index];
    double chance = 0;
    for (size_t pair = 0; carries != NULL && pair < gene->num_pairs; pair++) {
        chance += carries[pair] ? pairs[pair] : 0;
    }
    return hs_summed_share(chance);
}

/* By pair, among the founders of the horse's pool and sex. */
static const double *
pool_shares(const hiding_t *self, size_t horse, const hs_gene_t *gene)
{
    bool stallion = self->evidence->horses[horse].record->stallion;
    return hs_evidence_prior(self->evidence, horse)->of[stallion][gene->index].shares;
}

/* As hs_json_map, without its search for an earlier child of that name. */
static hs_node_t *
add_new_map(hs_node_t *parent, const char *key)
{
    hs_node_t *map = hs_json_map(parent, NULL);
    map->key = g_strdup(key);
    return map;
}

static bool
is_recorded(const hiding_t *self, size_t horse, const hs_gene_t *gene)
{
    hs_pair_t read = hs_evidence_pair(self->evidence, horse, gene);
    if (self->evidence->horses[horse].complete) {
        return gene->kind != HS_KIND_SEX &&
               (!hs_pair_is_default(gene, read) || hs_gene_always_written(gene) ||
                self->posterior->wished[gene->index]);
    }
    return gene->kind != HS_KIND_SEX &&
           (!hs_evidence_is_overwritten(self->evidence, gene) || read != HS_NOT_KNOWN);
}

static void
add_horse_data(const hiding_t *self, size_t horse, hs_node_t *horses)
{
    const hs_stable_horse_t *record = self->evidence->horses[horse].record;
    hs_node_t *data = add_new_map(horses, record->name);
    hs_json_text(data, "sex", hs_stable_sex_word(record));
    hs_json_number(data, "inbreeding", self->kinship->inbreeding[horse]);
    hs_node_t *genes = hs_json_map(data, "genes"), *lethals = hs_json_map(data, "lethals");
    hs_node_t *gene_errors = hs_json_map(data, "genes_standard_error");
    hs_node_t *lethal_errors = hs_json_map(data, "lethals_standard_error");
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->evidence->catalogue->code_order) {
        if (!is_recorded(self, horse, gene)) {
            continue;
        }
        const double *chances = hs_posterior_pairs(self->posterior, horse, gene);
        hs_node_t *pairs = add_new_map(genes, gene->key),
                  *errors = add_new_map(gene_errors, gene->key);
        for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
            if (chances[pair] > 0) {
                g_autofree char *text = hs_gene_pair_text(gene, pair);
                hs_json_number(pairs, text, chances[pair]);
                hs_json_number(
                    errors, text,
                    hs_posterior_estimate(self->posterior, horse, gene, chances[pair]).error);
            }
        }
        double carries = lethal_share(self, gene, chances);
        if (carries > 0) {
            hs_json_number(lethals, gene->key, carries);
            hs_json_number(lethal_errors, gene->key,
                           hs_posterior_estimate(self->posterior, horse, gene, carries).error);
        }
    }
}

/* " (67%)", or nothing for what is certain. */
static hs_phrase_t
doubt_text(const hiding_t *self, size_t horse, const hs_gene_t *gene, double chance)
{
    hs_estimate_t estimate = hs_posterior_estimate(self->posterior, horse, gene, chance);
    return chance == 1 && estimate.error == 0
               ? hs_phrase("%s", "")
               : hs_phrase(" (%s)", hs_about_percent_text(estimate).text);
}

/* Whether it is a coat gene that the horse, with its likeliest pairs, carries without showing. */
static bool
is_unseen(const hiding_t *self, size_t horse, const hs_gene_t *gene)
{
    if (gene->kind != HS_KIND_COAT || !hs_gene_has_outcome(gene, HS_PAINTING)) {
        return false;
    }
    hs_horse_t whole = { 0 };
    memcpy(whole.pairs, &self->posterior->likeliest[horse * self->evidence->num_genes],
           self->evidence->num_genes * sizeof(hs_pair_t));
    g_autoptr(hs_rule_t) shows = hs_rule_shows(gene);
    return !hs_rule_holds(shows, &whole);
}

/* How much the gene is worth a mention, from 0, and the pair to name: a variant if there is one. */
static double
interest(const hiding_t *self, size_t horse, const hs_gene_t *gene, hs_pair_t *named)
{
    const hs_horse_evidence_t *known = &self->evidence->horses[horse];
    bool wished = self->posterior->wished[gene->index];
    *named = hs_posterior_likeliest(self->posterior, horse, gene);
    if (hs_gene_always_written(gene)) {
        return 4;
    }
    if (gene->kind == HS_KIND_SEX || hs_evidence_is_overwritten(self->evidence, gene)) {
        return 0;
    }
    const double *chances = hs_posterior_pairs(self->posterior, horse, gene);
    hs_pair_t plain = hs_gene_default_pair(gene, known->record->stallion);
    if (chances[plain] == 1) {
        return 0;
    }
    if (known->complete) {
        /* Such a horse has dozens of variants. */
        return wished ? 3 : is_unseen(self, horse, gene);
    }
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        bool better = *named == plain || chances[pair] > chances[*named];
        *named = pair != plain && better ? pair : *named;
    }
    const double *shares = pool_shares(self, horse, gene);
    bool worth =
        shares[plain] - chances[plain] >= NEWS ||
        (self->evidence->asked[gene->index] && chances[*named] >= MIN(shares[*named] + NEWS, 0.5));
    return worth ? 2 * wished + chances[*named] : 0;
}

static char *
hidden_text(const hiding_t *self, size_t horse)
{
    const GPtrArray *genes = self->evidence->catalogue->code_order;
    g_autoptr(GArray) ranking = hs_ranking_new();
    hs_pair_t named[HS_MAX_GENES];
    for (size_t i = 0; i < genes->len; i++) {
        hs_ranking_add(ranking, i, interest(self, horse, hs_gene_at(genes, i), &named[i]));
    }
    hs_ranking_sort(ranking);
    GString *text = g_string_new("");
    size_t shown = self->all ? ranking->len : MIN(ranking->len, MOST_GENES);
    for (size_t place = 0; place < shown; place++) {
        size_t i = hs_ranked(ranking, place);
        const hs_gene_t *gene = hs_gene_at(genes, i);
        g_autofree char *pair = hs_pair_label(gene, named[i]);
        double chance = hs_posterior_pairs(self->posterior, horse, gene)[named[i]];
        g_string_append_printf(text, "%s%s%s", place > 0 ? ", " : "", pair,
                               doubt_text(self, horse, gene, chance).text);
    }
    if (shown < ranking->len) {
        g_string_append_printf(text, " and %u more", (unsigned) (ranking->len - shown));
    }
    return g_string_free(text, false);
}

static void
add_table(const hiding_t *self)
{
    hs_answer_table(self->answer,
                    (const char *[]){ "Horse", "Inbreeding", "Has, or may have", NULL });
    size_t owned = 0;
    for (size_t h = 0; h < self->evidence->num_horses; h++) {
        const hs_stable_horse_t *record = self->evidence->horses[h].record;
        if (record->owned && (owned++ < MOST_HORSES || self->all)) {
            g_autofree char *hidden = hidden_text(self, h);
            hs_phrase_t inbreeding = hs_percent_text(self->kinship->inbreeding[h]);
            hs_answer_row(self->answer,
                          (const char *[]){ record->name, inbreeding.text, hidden, NULL });
        }
    }
    if (owned > MOST_HORSES && !self->all) {
        hs_answer_say(self->answer, "That is %d of %s horses; --all lists the rest.", MOST_HORSES,
                      hs_count_text(owned).text);
    }
}

/* The owned horses that are likely to carry a lethal of the gene, the surest first. */
static GArray *
likely_carriers(const hiding_t *self, const hs_gene_t *gene)
{
    GArray *carriers = hs_ranking_new();
    for (size_t h = 0; self->carries_lethal[gene->index] && h < self->evidence->num_horses; h++) {
        double chance = lethal_share(self, gene, hs_posterior_pairs(self->posterior, h, gene));
        if (self->evidence->horses[h].record->owned && chance >= NEWS &&
            (chance >= 0.5 ||
             chance - lethal_share(self, gene, pool_shares(self, h, gene)) >= NEWS)) {
            hs_ranking_add(carriers, h, chance);
        }
    }
    hs_ranking_sort(carriers);
    return carriers;
}

static void
name_carriers(const hiding_t *self, const hs_gene_t *gene)
{
    g_autoptr(GArray) carriers = likely_carriers(self, gene);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH (const hs_ranked_t, carrier, carriers) {
        g_ptr_array_add(
            names, g_strconcat(self->evidence->horses[carrier->index].record->name,
                               doubt_text(self, carrier->index, gene, carrier->weight).text, NULL));
    }
    g_autofree char *list = hs_few_text(names, self->all ? names->len : MOST_NAMES);
    g_autofree char *title = hs_gene_title(gene);
    hs_answer_item(self->answer, "%s: %s", title, list);
}

static void
describe_carriers(const hiding_t *self)
{
    const GPtrArray *genes = self->evidence->catalogue->genes;
    g_autoptr(GArray) ranking = hs_ranking_new();
    for (size_t g = 0; g < genes->len; g++) {
        g_autoptr(GArray) carriers = likely_carriers(self, hs_gene_at(genes, g));
        double expected = 0;
        HS_FOR_EACH (const hs_ranked_t, carrier, carriers) {
            expected += carrier->weight;
        }
        hs_ranking_add(ranking, g, expected);
    }
    hs_ranking_sort(ranking);
    if (ranking->len == 0) {
        hs_answer_say(self->answer, "No horse is known, or likely, to carry a lethal gene.");
        return;
    }
    hs_answer_say(self->answer,
                  "These carry a lethal gene, or may. Two carriers of one can lose a foal.");
    size_t shown = self->all ? ranking->len : MIN(ranking->len, MOST_LETHALS);
    for (size_t place = 0; place < shown; place++) {
        name_carriers(self, hs_gene_at(genes, hs_ranked(ranking, place)));
    }
    if (shown < ranking->len) {
        hs_answer_item(self->answer, "and %u more; --all lists them",
                       (unsigned) (ranking->len - shown));
    }
}

static void
describe_sampling(const hiding_t *self)
{
    hs_node_t *sampled = hs_json_map(self->answer->data, "sampled");
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->evidence->catalogue->code_order) {
        if (!self->posterior->sampled[gene->index]) {
            continue;
        }
        double draws = self->posterior->block_of[gene->index]->network->draws;
        hs_json_count(sampled, gene->key, (uint64_t) round(draws));
        /* One loop is too much for a gene with dozens of alleles, which few owners ask about. */
        if (self->evidence->asked[gene->index] || self->posterior->selected[gene->index]) {
            g_ptr_array_add(keys, gene->key);
        }
    }
    hs_json_bool(self->answer->data, "exact", hs_node_size(sampled) == 0);
    if (keys->len > 0) {
        g_autofree char *list = hs_few_text(keys, MOST_NAMES);
        hs_answer_say(self->answer,
                      "The pedigree is too tangled to work out exactly at %s. Chances that "
                      "were sampled instead say \"about\".",
                      list);
    }
}

/* Whether the records drive a horse that lacks a parent to a pair that its pool never gives. */
static bool
needs_foreign_pairs(const hiding_t *self, const hs_gene_t *gene)
{
    double foreign = 0;
    for (size_t h = 0; self->evidence->widened[gene->index] && h < self->evidence->num_horses;
         h++) {
        const int32_t *parents = self->evidence->horses[h].parents;
        bool from_pool = parents[HS_SIRE] == HS_NO_PARENT || parents[HS_DAM] == HS_NO_PARENT;
        if (from_pool && hs_evidence_pair(self->evidence, h, gene) == HS_NOT_KNOWN &&
            !hs_evidence_is_lost_to(self->evidence, h, gene)) {
            const double *chances = hs_posterior_pairs(self->posterior, h, gene);
            const double *shares = pool_shares(self, h, gene);
            for (size_t pair = 0; pair < gene->num_pairs; pair++) {
                foreign += shares[pair] == 0 ? chances[pair] : 0;
            }
        }
    }
    return foreign >= NEWS;
}

static void
describe_pools(const hiding_t *self)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->evidence->catalogue->code_order) {
        if (needs_foreign_pairs(self, gene)) {
            g_ptr_array_add(keys, gene->key);
        }
    }
    if (keys->len > 0) {
        g_autofree char *list = hs_few_text(keys, MOST_NAMES);
        hs_answer_say(self->answer,
                      "At %s, the records need pairs that the horses' breed or pool never gives. "
                      "Check the breed, or --pool. Meanwhile such pairs are taken to be very rare.",
                      list);
    }
    bool loosened = false;
    for (size_t h = 0; h < self->evidence->num_horses; h++) {
        loosened |=
            !self->evidence->horses[h].complete && hs_evidence_prior(self->evidence, h)->loosened;
    }
    if (loosened) {
        hs_answer_say(self->answer,
                      "A breed ties more genes together than can be followed, so some "
                      "of them are taken as drawn each by itself.");
    }
}

void
hs_describe_hiding(const hs_posterior_t *posterior, const hs_kinship_t *kinship, bool all,
                   hs_answer_t *answer)
{
    const hs_stable_evidence_t *evidence = posterior->evidence;
    hiding_t self = { posterior, evidence, kinship, all, .answer = answer };
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, evidence->catalogue->genes) {
        self.carries_lethal[gene->index] = lethal_carriers(evidence, gene);
    }
    hs_node_t *owned = hs_json_map(answer->data, "horses");
    hs_node_t *relatives = hs_json_map(answer->data, "relatives");
    for (size_t h = 0; h < evidence->num_horses; h++) {
        if (evidence->horses[h].record->owned || !evidence->horses[h].complete) {
            add_horse_data(&self, h, evidence->horses[h].record->owned ? owned : relatives);
        }
    }
    hs_answer_heading(answer, "What each hides");
    add_table(&self);
    describe_carriers(&self);
    describe_sampling(&self);
    describe_pools(&self);
    for (size_t g = 0; g < evidence->num_genes; g++) {
        g_free(self.carries_lethal[g]);
    }
}
