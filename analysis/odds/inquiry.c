#include "analysis/odds/inquiry.h"

#include "analysis/odds/telling.h"
#include "core/catalogue/eyes.h"

#include <math.h>

/* A few seconds. */
static const double MAX_DRIFT_WORK = 1e10;

static char *
horses_text(const hs_inquiry_t *self)
{
    g_autofree char *pool = NULL;
    if (self->breeds) {
        pool = self->biome ? g_strdup_printf("the wild herds in the biome %s", self->biome)
                           : g_strdup("these breeds' wild herds");
    } else if (self->pool->file) {
        pool = g_strdup(self->pool->name);
    } else {
        pool = g_strdup_printf("the %s pool", self->pool->wild ? "wild" : "plain");
    }
    if (self->generation == 0) {
        return g_strdup_printf("founders of %s", pool);
    }
    return g_strdup_printf("horses in generation %s from %s", hs_count_text(self->generation).text,
                           pool);
}

static void
tell_chance(const hs_inquiry_t *self, hs_odds_t *odds, hs_answer_t *answer)
{
    hs_chance_t chance =
        hs_odds_chance(odds, self->selector->rule, self->given ? self->given->rule : NULL);
    hs_json_number(answer->data, "probability", chance.probability);
    hs_json_bool(answer->data, "exact", chance.exact);
    hs_json_number(answer->data, "low", chance.low);
    hs_json_number(answer->data, "high", chance.high);
    hs_json_count(answer->data, "generation", self->generation);
    hs_json_bool(answer->data, "dies_out", hs_odds_dies_out(odds));

    g_autofree char *horses = horses_text(self);
    if (hs_odds_dies_out(odds)) {
        hs_answer_say(answer, "There are no %s: none of the founders' foals lives.", horses);
    } else if (isnan(chance.probability)) {
        hs_answer_say(answer, "No %s%s %s, so there is no share to give.",
                      chance.exact ? "" : "simulated ", horses,
                      self->given ? self->given->words : "could be bred");
    } else {
        hs_answer_say(answer, "Of the %s%s%s, %s%s %s.", horses, self->given ? " that " : "",
                      self->given ? self->given->words : "", chance.exact ? "" : "about ",
                      hs_odds_text(chance.probability).text, self->selector->words);
    }
    hs_tell_tries(answer, chance.probability, "Look at", self->given ? "such horse" : "horse");
    if (!chance.exact) {
        hs_answer_say(answer,
                      "Too many genes are tied together to work this out exactly, so it was "
                      "simulated. The true share is between %s and %s (99.9%% confidence).",
                      hs_percent_text(chance.low).text, hs_percent_text(chance.high).text);
    } else if (self->generation > 0 && !isnan(chance.probability)) {
        hs_answer_say(answer, "This is exact for a very large herd of equal sexes that mates at "
                              "random. A small herd drifts away from it.");
    }
}

static bool
drifts(hs_odds_t *founders, const hs_gene_t *gene, hs_allele_t allele)
{
    if (gene->kind == HS_KIND_SEX || !hs_odds_has_allele(founders, gene, allele)) {
        return false;
    }
    double share = hs_odds_allele_share(founders, gene, allele).probability;
    return share > 0 && share < 1;
}

typedef struct {
    const hs_gene_t *gene;
    hs_allele_t allele;
} drifter_t;

static GArray *
find_drifters(const hs_inquiry_t *self, hs_odds_t *founders)
{
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(self->selector->rule, reads);
    GArray *drifters = g_array_new(false, false, sizeof(drifter_t));
    for (size_t place = 0; place < self->catalogue->code_order->len; place++) {
        drifter_t drifter = { hs_gene_at(self->catalogue->code_order, place), 0 };
        for (; reads[drifter.gene->index] && drifter.allele < drifter.gene->num_alleles;
             drifter.allele++) {
            g_array_append_vals(drifters, &drifter, drifts(founders, drifter.gene, drifter.allele));
        }
    }
    return drifters;
}

/* The chain is too rough to stand behind a far tail. */
static hs_phrase_t
rough_text(double share)
{
    if (share < 1e-6 || share > 1 - 1e-6) {
        return share < 0.5 ? (hs_phrase_t){ "next to never" } : (hs_phrase_t){ "all but always" };
    }
    return hs_share_text(share);
}

static void
tell_drifter(const hs_inquiry_t *self, hs_odds_t *founders, drifter_t drifter, hs_node_t *list,
             hs_answer_t *answer)
{
    const hs_gene_t *gene = drifter.gene;
    hs_drifted_t fate =
        hs_allele_drift(founders, gene, drifter.allele, self->stud, self->generation);
    double share = hs_odds_allele_share(founders, gene, drifter.allele).probability;
    g_autofree char *label = g_strconcat(gene->key, ":", gene->alleles[drifter.allele], NULL);
    hs_node_t *entry = hs_json_map(list, label);
    hs_json_number(entry, "founder_share", share);
    hs_json_number(entry, "lost", fate.lost);
    hs_json_number(entry, "fixed", fate.fixed);
    hs_answer_row(answer, HS_NAMES(label, hs_percent_text(share).text, rough_text(fate.lost).text,
                                   rough_text(fate.fixed).text));
}

static bool
tell_drift(const hs_inquiry_t *self, hs_answer_t *answer, GError **error)
{
    g_autoptr(hs_odds_t) founders = hs_odds_new(self->catalogue, self->pool, 0);
    g_autoptr(GArray) drifters = find_drifters(self, founders);
    if (drifters->len * hs_drift_work(self->stud, self->generation) > MAX_DRIFT_WORK) {
        return hs_fail(error,
                       "following %u alleles through that many horses and generations would take "
                       "too long. Ask about fewer, or simulate it with 'herdsim run'.",
                       drifters->len);
    }
    uint64_t horses = self->stud.mares + self->stud.stallions;
    double effective = hs_effective_size(self->stud, false);
    hs_node_t *herd = hs_json_map(answer->data, "herd");
    hs_json_count(herd, "size", horses);
    hs_json_count(herd, "stallions", self->stud.stallions);
    hs_json_number(herd, "effective_size", effective);
    hs_json_bool(herd, "approximate", true);
    hs_node_t *list = hs_json_map(herd, "alleles");

    hs_answer_heading(answer, "In a herd of %s with %s stallion%s (approximate)",
                      hs_count_text(horses).text, hs_count_text(self->stud.stallions).text,
                      hs_plural(self->stud.stallions));
    if (drifters->len == 0) {
        hs_answer_say(answer, "No gene of the selector varies in this pool, so nothing drifts.");
        return true;
    }
    hs_answer_say(answer,
                  "It drifts like an ideal herd of %.1f. These are the chances that an allele is "
                  "gone, or is the only one left, by generation %s; 'herdsim run' gives closer "
                  "figures.",
                  effective, hs_count_text(self->generation).text);
    hs_answer_table(answer, HS_NAMES("Allele", "Founders' copies", "Lost", "Fixed"));
    for (size_t i = 0; i < drifters->len; i++) {
        tell_drifter(self, founders, g_array_index(drifters, drifter_t, i), list, answer);
    }
    return true;
}

static void
tell_mix(const hs_inquiry_t *self, hs_answer_t *answer)
{
    hs_json_add(answer->data, "breeds", hs_node_copy(self->breeds));
    hs_answer_say(answer,
                  "The breeds are mixed by spawn weight, %swhatever the hour. Lone Feral Mixed "
                  "horses are left out.",
                  self->biome ? "" : "over all biomes and ");
    hs_answer_table(answer, HS_NAMES("Breed", "Share of herds"));
    for (size_t i = 0; i < hs_node_size(self->breeds); i++) {
        const hs_node_t *breed = hs_node_at(self->breeds, i);
        double share = 0;
        hs_node_number(breed, &share, NULL);
        hs_answer_row(answer, HS_NAMES(breed->key, hs_percent_text(share).text));
    }
}

static void
tell_caveats(const hs_inquiry_t *self, const hs_rule_t *both[2], hs_answer_t *answer)
{
    bool reads[HS_MAX_GENES] = { false }, magical = false;
    hs_rule_genes(both[0], reads);
    hs_rule_genes(both[1], reads);
    hs_tell_plain_loci(answer, self->catalogue, reads);
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->genes, g);
        magical |= reads[g] && gene->phase == HS_MAGICAL;
    }
    if (magical && (self->breeds || self->pool->file)) {
        hs_answer_say(answer, "The game's magical herds and its mutation are left out. Both can "
                              "bring in a magical gene that a breed does not name.");
    } else if (magical && self->generation > 0) {
        hs_answer_say(answer, "The game's mutation of magical genes is left out.");
    }
    if (self->pool->wild) {
        hs_answer_say(answer, "In the game only Feral Mixed horses come from the wild pool; other "
                              "wild herds come from their breeds' files.");
    }
}

bool
hs_inquiry_answer(const hs_inquiry_t *self, hs_answer_t *answer, GError **error)
{
    g_autoptr(hs_odds_t) odds = hs_odds_new(self->catalogue, self->pool, self->generation);
    const hs_rule_t *both[2] = { self->selector->rule,
                                 (self->given ? self->given : self->selector)->rule };
    const hs_gene_t *overwriter = hs_odds_eye_overwriter(odds);
    if (!hs_eyes_allow(self->catalogue, overwriter, both[0], error) ||
        !hs_eyes_allow(self->catalogue, overwriter, both[1], error)) {
        return false;
    }
    tell_chance(self, odds, answer);
    hs_tell_selector(answer, "selector", self->selector);
    if (self->given) {
        hs_tell_selector(answer, "given", self->given);
    }
    tell_caveats(self, both, answer);
    if (self->breeds) {
        tell_mix(self, answer);
    }
    return self->stud.mares == 0 || hs_odds_dies_out(odds) || tell_drift(self, answer, error);
}
