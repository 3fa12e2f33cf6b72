#include "analysis/odds/question.h"

#include "analysis/odds/drift.h"
#include "analysis/odds/small_herd.h"
#include "analysis/odds/wording.h"
#include "core/catalogue/eyes.h"
#include "core/horse/phenotype.h"

#include <math.h>

static char *
horses_text(const hs_odds_question_t *self)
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
put_chance(hs_node_t *map, hs_chance_t chance)
{
    hs_json_number(map, "probability", chance.probability);
    hs_json_bool(map, "exact", chance.exact);
    hs_json_number(map, "low", chance.low);
    hs_json_number(map, "high", chance.high);
}

/* What the headline must open with: nothing, unless an unknown gene could overturn it. */
static char *
describe_doubt(const hs_odds_question_t *self, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) keys = hs_unknown_genes(self->catalogue, self->pool);
    bool doubted = keys->len > 0 && (self->selector->judges_whole_horse ||
                                     (self->given && self->given->judges_whole_horse));
    hs_json_bool(answer->data, "cannot_tell", doubted);
    g_autofree char *why = hs_unknown_genes_text(keys);
    return doubted ? g_strdup_printf("Cannot tell: %s. If that changes nothing: ", why)
                   : g_strdup("");
}

/* "Of the horses ... that are chestnut, 75% carry A", for herds that live to that generation. */
static char *
share_text(const hs_odds_question_t *self, hs_chance_t chance)
{
    g_autofree char *horses = horses_text(self);
    if (isnan(chance.probability)) {
        return g_strdup_printf("no %s%s %s, so there is no share to give",
                               chance.exact ? "" : "simulated ", horses,
                               self->given ? self->given->words : "could be bred");
    }
    return g_strdup_printf("of the %s%s%s, %s %s", horses, self->given ? " that " : "",
                           self->given ? self->given->words : "", hs_chance_text(chance).text,
                           self->selector->words);
}

/* Takes `claim`, a sentence without its capital and full stop. */
static void
describe_headline(const hs_odds_question_t *self, hs_chance_t chance, bool dies_out, char *claim,
                  hs_answer_t *answer)
{
    put_chance(answer->data, chance);
    hs_json_count(answer->data, "generation", self->generation);
    hs_json_bool(answer->data, "dies_out", dies_out);
    g_autofree char *doubt = describe_doubt(self, answer);
    hs_answer_say(answer, "%s%c%s.", doubt, *doubt ? claim[0] : g_ascii_toupper(claim[0]),
                  claim + 1);
    g_free(claim);
}

static void
describe_interval(const char *why, hs_chance_t chance, hs_answer_t *answer)
{
    if (!chance.exact && !isnan(chance.probability)) {
        hs_answer_say(answer, "%s The true share is %s, with 99.9%% confidence.", why,
                      hs_between_text(chance.low, chance.high, NULL).text);
    }
}

static void
describe_horses_needed(const hs_odds_question_t *self, double share, hs_answer_t *answer)
{
    hs_describe_tries(answer, share, "Look at", self->given ? "such horse" : "horse");
}

static void
describe_large_herd(const hs_odds_question_t *self, hs_chance_t chance, bool dies_out,
                    hs_answer_t *answer)
{
    g_autofree char *horses = horses_text(self);
    describe_headline(
        self, chance, dies_out,
        dies_out ? g_strdup_printf("there are no %s: none of the founders' foals lives", horses)
                 : share_text(self, chance),
        answer);
    describe_horses_needed(self, chance.probability, answer);
    describe_interval(
        "Too many genes are tied together to work this out exactly, so it was simulated.", chance,
        answer);
    if (chance.exact && self->generation > 0 && !isnan(chance.probability)) {
        hs_answer_say(answer, "This is exact for a very large herd of equal sexes that mates at "
                              "random. A small herd drifts away from it: see --herd.");
    }
}

static char *
small_herd_claim(const hs_odds_question_t *self, const hs_drift_t *drift)
{
    g_autofree char *herds = g_strdup_printf(
        "herds of %s with %s stallion%s", hs_count_text(hs_stud_size(self->stud)).text,
        hs_count_text(self->stud.stallions).text, hs_plural(self->stud.stallions));
    double living = drift->living.probability;
    if (living == 0) {
        return g_strdup_printf("%s %s%s die out by generation %s, so there is no share to give",
                               drift->herds > 0 ? "all the" : "all",
                               drift->herds > 0 ? "simulated " : "", herds,
                               hs_count_text(self->generation).text);
    }
    g_autofree char *share = share_text(self, drift->queries[0].share);
    if (living < 1 - HS_FAINT_CHANCE) {
        return g_strdup_printf(
            "in %s, %s; that counts only herds that have not died out, which are %s of them", herds,
            share, hs_chance_text(drift->living).text);
    }
    return g_strdup_printf("in %s, %s", herds, share);
}

static void
describe_small_herd(const hs_odds_question_t *self, const hs_drift_t *drift, hs_chance_t large,
                    hs_answer_t *answer)
{
    hs_query_t query = drift->queries[0];
    double share = query.share.probability;
    describe_headline(self, query.share, drift->living.probability == 0,
                      small_herd_claim(self, drift), answer);
    if (share > 0 && share < 1) {
        hs_answer_say(
            answer,
            "That is the average over many such herds. The chance that one of them has no "
            "such horse at all is %s.",
            hs_herds_text(query.absent).text);
    }
    if (self->generation == 0) {
        describe_horses_needed(self, share, answer);
    } else {
        /* These horses are relatives, so no number of them is sure to help. */
        hs_json_number(answer->data, "one_in", share > 0 ? 1 / share : NAN);
        hs_json_number(answer->data, "needed_for_even_chance", NAN);
        hs_json_number(answer->data, "needed_for_95_percent", NAN);
    }
    g_autofree char *why =
        g_strdup_printf("It comes from %s simulated herds.", hs_count_text(drift->herds).text);
    describe_interval(why, query.share, answer);
    put_chance(hs_json_map(answer->data, "large_herd"), large);
    if (!isnan(large.probability) && !(fabs(large.probability - share) < 1e-9 * share) &&
        large.probability != share) {
        hs_answer_say(answer, "In a very large herd of equal sexes it would be %s.",
                      hs_chance_text(large).text);
    }
}

static void
describe_mix(const hs_odds_question_t *self, hs_answer_t *answer)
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
describe_caveats(const hs_odds_question_t *self, const hs_rule_t *both[2], hs_answer_t *answer)
{
    bool reads[HS_MAX_GENES] = { false }, magical = false;
    hs_rule_genes(both[0], reads);
    hs_rule_genes(both[1], reads);
    hs_describe_plain_loci(answer, self->catalogue, reads);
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
hs_odds_question_answer(const hs_odds_question_t *self, hs_answer_t *answer, GError **error)
{
    g_autoptr(hs_odds_t) odds = hs_odds_new(self->catalogue, self->pool, self->generation);
    const hs_rule_t *both[2] = { self->selector->rule,
                                 (self->given ? self->given : self->selector)->rule };
    const hs_gene_t *overwriter = hs_odds_eye_overwriter(odds);
    if (!hs_eyes_allow(self->catalogue, overwriter, both[0], error) ||
        !hs_eyes_allow(self->catalogue, overwriter, both[1], error)) {
        return false;
    }
    hs_odds_watch(odds, self->progress, hs_drift_foals(self->stud, self->generation));
    hs_chance_t large = hs_odds_chance(odds, both[0], self->given ? both[1] : NULL);
    g_autoptr(hs_small_herd_t) herd = NULL;
    if (self->stud.mares == 0 || hs_odds_dies_out(odds)) {
        describe_large_herd(self, large, hs_odds_dies_out(odds), answer);
    } else if ((herd = hs_small_herd_new(self, large, error)) != NULL) {
        describe_small_herd(self, &herd->drift, large, answer);
    } else {
        return false;
    }
    hs_describe_selector(answer, "selector", self->selector);
    if (self->given) {
        hs_describe_selector(answer, "given", self->given);
    }
    describe_caveats(self, both, answer);
    if (self->breeds) {
        describe_mix(self, answer);
    }
    if (herd) {
        hs_small_herd_describe_alleles(herd, answer);
    }
    return true;
}
