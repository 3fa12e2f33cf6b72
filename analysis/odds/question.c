#include "analysis/odds/question.h"

#include "analysis/odds/drift.h"
#include "analysis/odds/exact.h"
#include "analysis/odds/sampled.h"
#include "analysis/odds/spawns.h"
#include "analysis/odds/wording.h"
#include "analysis/summary/programme.h"

#include "core/horse/phenotype.h"

#include <math.h>

/* A share of herds below this is not worth a figure. */
static const double NEGLIGIBLE = 1e-6;
/* Under `survival`, a share below this may only be an upper bound. */
static const double BOUND_ONLY = 1e-50;

/* An allele that the selector reads. It is lost where no horse carries it, and fixed where none
 * carries another. Those are its two traits, which follow the selector's own. */
typedef struct {
    const hs_gene_t *gene;
    hs_allele_t allele;
    hs_estimate_t founder_share;
} allele_t;

static char *
horses_text(const hs_odds_question_t *self)
{
    g_autofree char *pool = NULL;
    if (self->world) {
        g_autofree char *place = hs_world_place_text(self->world);
        pool = g_strconcat("wild horses ", place, NULL);
        if (self->generation == 0) {
            return g_steal_pointer(&pool);
        }
    } else if (self->breeds) {
        pool = g_strdup("these breeds' wild herds");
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
describe_headline(const hs_odds_question_t *self, hs_chance_t chance, double seen, bool dies_out,
                  char *claim, hs_answer_t *answer)
{
    hs_record_chance(answer->data, chance);
    hs_json_count(answer->data, "generation", self->generation);
    hs_json_bool(answer->data, "dies_out", dies_out);
    g_autoptr(GPtrArray) keys = hs_unknown_genes(self->catalogue, self->pool);
    bool doubted = keys->len > 0 && (self->selector->judges_whole_horse ||
                                     (self->given && self->given->judges_whole_horse));
    bool unmapped = self->world && self->world->unmapped;
    if (self->survival != NULL) {
        g_autofree char *setting = hs_survival_text(self->survival);
        g_autofree char *bare = claim;
        claim = g_strconcat("with ", setting, ": ", bare, NULL);
    }
    for (size_t i = 0; keys->len > 0 && i < hs_survival_count(self->survival); i++) {
        doubted |= hs_survival_at(self->survival, i)->selector->judges_whole_horse;
    }
    hs_json_bool(answer->data, "cannot_tell", doubted || unmapped);
    hs_phrase_t few = hs_few_seen_text(chance.exact ? 0 : seen, "simulated horse");
    if (unmapped) {
        hs_answer_say(answer, "Cannot tell: " HS_UNMAPPED_BIOME ". If it gives none: %s.%s", claim,
                      few.text);
    } else if (doubted) {
        g_autofree char *why = hs_unknown_genes_text(keys);
        hs_answer_say(answer, "Cannot tell: %s. If that changes nothing: %s.%s", why, claim,
                      few.text);
    } else {
        hs_answer_say(answer, "%c%s.%s", g_ascii_toupper(claim[0]), claim + 1, few.text);
    }
    g_free(claim);
}

static void
describe_interval(const char *why, hs_chance_t chance, hs_answer_t *answer)
{
    if (!chance.exact && !isnan(chance.probability)) {
        hs_answer_say(answer, "%s The true share is %s, with 99.9%% confidence.", why,
                      hs_interval_text(chance).text);
    }
}

/* `sighting` is NULL where the packs could not be worked out. */
static void
describe_packs(const hs_odds_question_t *self, hs_chance_t chance, const hs_sighting_t *sighting,
               double counted, hs_answer_t *answer)
{
    double share = chance.probability;
    hs_record_tries(answer, hs_chance_estimate(chance), NULL);
    hs_record_search(answer->data, self->world,
                     sighting ? *sighting : (hs_sighting_t){ .pack = NAN }, counted);
    if (!sighting && share > 0 && share < 1) {
        hs_answer_say(answer, "The packs that it takes are not worked out for such a selector.");
    } else if (sighting && sighting->pack > 0 && sighting->pack < 1) {
        hs_packs_needed_t search = hs_packs_needed(self->world, sighting->pack, counted);
        hs_answer_say(answer,
                      "Look at %s pack%s (about %s %shorse%s) for an even chance of at least one, "
                      "and %s (about %s) for a 95%% chance. A loner counts as a pack.",
                      hs_tries_text(search.packs[0]).text, search.packs[0] == 1 ? "" : "s",
                      hs_tries_text(search.horses[0]).text, self->given ? "such " : "",
                      search.horses[0] == 1 ? "" : "s", hs_tries_text(search.packs[1]).text,
                      hs_tries_text(search.horses[1]).text);
    }
}

static void
describe_large_herd(const hs_odds_question_t *self, hs_chance_t chance, double seen, bool dies_out,
                    bool overwritten, hs_answer_t *answer)
{
    g_autofree char *horses = horses_text(self);
    describe_headline(self, chance, seen, dies_out,
                      dies_out ? g_strdup_printf("there are no %s: %s", horses,
                                                 self->survival != NULL
                                                     ? "by then no colt lives, or no filly"
                                                     : "none of the founders' foals lives")
                               : share_text(self, chance),
                      answer);
    if (self->world && self->generation == 0) {
        describe_packs(self, chance, NULL, 1, answer);
    } else if (self->survival != NULL && chance.probability < BOUND_ONLY) {
        hs_record_tries(answer, hs_chance_estimate(chance), NULL);
    } else {
        hs_describe_tries(answer, hs_chance_estimate(chance), "Look at",
                          self->given ? "such horse" : "horse");
    }
    describe_interval(
        overwritten && self->generation > 0
            ? "Coat genes overwrite these eyes, and foals inherit that, so it was simulated."
            : "Too many genes are tied together to work this out exactly, so it was simulated.",
        chance, answer);
    if (chance.exact && self->generation > 0 && !isnan(chance.probability)) {
        hs_answer_say(answer, "This is exact for a very large herd of equal sexes that mates at "
                              "random. A small herd drifts away from it: see --herd.");
    }
}

/* As hs_chance_text, but in words where the chance is too faint to be worked out. */
static hs_phrase_t
herds_text(hs_chance_t chance)
{
    double share = chance.probability;
    return chance.exact && fmin(share, 1 - share) < NEGLIGIBLE
               ? hs_phrase("%s", share < 0.5 ? "next to none" : "all but certain")
               : hs_chance_text(chance);
}

static char *
closed_herd_claim(const hs_odds_question_t *self, const hs_drift_t *drift)
{
    g_autofree char *herds = g_strdup_printf(
        "herds of %s with %s stallion%s", hs_count_text(hs_census_size(self->closed_herd)).text,
        hs_count_text(self->closed_herd.stallions).text, hs_plural(self->closed_herd.stallions));
    double living = drift->living.probability;
    if (living == 0) {
        return g_strdup_printf("%s %s%s die out by generation %s, so there is no share to give",
                               drift->herds > 0 ? "all the" : "all",
                               drift->herds > 0 ? "simulated " : "", herds,
                               hs_count_text(self->generation).text);
    }
    g_autofree char *share = share_text(self, drift->traits[0].share);
    if (living < 1 - NEGLIGIBLE) {
        return g_strdup_printf(
            "in %s, %s; that counts only herds that have not died out, which are %s of them", herds,
            share, hs_chance_text(drift->living).text);
    }
    return g_strdup_printf("in %s, %s", herds, share);
}

static void
describe_closed_herd(const hs_odds_question_t *self, const hs_drift_t *drift, hs_chance_t large,
                     hs_answer_t *answer)
{
    hs_trait_odds_t trait = drift->traits[0];
    double share = trait.share.probability;
    describe_headline(self, trait.share, trait.seen, drift->living.probability == 0,
                      closed_herd_claim(self, drift), answer);
    if (share > 0 && share < 1) {
        hs_answer_say(
            answer,
            "That is the average over many such herds. The chance that one of them has no "
            "such horse at all is %s.",
            herds_text(trait.absent).text);
    }
    if (self->generation == 0) {
        hs_describe_tries(answer, hs_chance_estimate(trait.share), "Look at",
                          self->given ? "such horse" : "horse");
    } else {
        /* These horses are relatives, so no number of them is sure to help. */
        hs_record_tries(answer, hs_chance_estimate(trait.share), NULL);
    }
    g_autofree char *why =
        g_strdup_printf("It comes from %s simulated herds.", hs_count_text(drift->herds).text);
    describe_interval(why, trait.share, answer);
    hs_record_chance(hs_json_map(answer->data, "large_herd"), large);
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
    hs_answer_say(
        answer, "The breeds are mixed by spawn weight alone. Add --biome for what a player meets, "
                "with packs, loners and magical herds.");
    hs_answer_table(answer, HS_NAMES("Breed", "Share of herds"));
    for (size_t i = 0; i < hs_node_size(self->breeds); i++) {
        const hs_node_t *breed = hs_node_at(self->breeds, i);
        double share = 0;
        hs_node_number(breed, &share, NULL);
        hs_answer_row(answer, HS_NAMES(breed->key, hs_percent_text(share).text));
    }
}

static void
describe_wild_breeds(const hs_odds_question_t *self, hs_answer_t *answer)
{
    enum { MOST_BREEDS = 5 };
    const hs_world_t *world = self->world;
    g_autoptr(GArray) ranking = hs_rank_breeds(world);
    hs_record_breeds(answer->data, world, ranking);
    g_autofree char *list = hs_breeds_text(world, ranking, MOST_BREEDS);
    hs_answer_say(answer, "The wild horses by breed: %s.", list);
    hs_describe_world(answer, world);
    if (self->generation > 0 || self->closed_herd.mares > 0) {
        hs_answer_say(answer, "Each founder is taken from a different pack. A scenario can catch "
                              "whole packs, which are more alike.");
    }
}

static void
describe_survival(const hs_odds_question_t *self, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) said = g_ptr_array_new();
    g_ptr_array_extend(said, self->selector->notes, NULL, NULL);
    if (self->given) {
        g_ptr_array_extend(said, self->given->notes, NULL, NULL);
    }
    hs_node_t *list = hs_json_list(answer->data, "survival");
    HS_FOR_EACH (const hs_survival_t, entry, self->survival) {
        hs_node_t *map = hs_json_map(list, NULL);
        hs_json_text(map, "text", entry->selector->text);
        hs_json_text(map, "words", entry->selector->words);
        hs_json_number(map, "share", entry->share);
        HS_FOR_EACH_POINTER (char, note, entry->selector->notes) {
            if (!g_ptr_array_find_with_equal_func(said, note, g_str_equal, NULL)) {
                hs_answer_say(answer, "%s", note);
                g_ptr_array_add(said, note);
            }
        }
    }
}

static void
describe_caveats(const hs_odds_question_t *self, hs_answer_t *answer)
{
    bool reads[HS_MAX_GENES] = { false }, magical = false;
    hs_describe_selector(answer, "selector", self->selector);
    hs_rule_genes(self->selector->rule, reads);
    if (self->given) {
        hs_describe_selector(answer, "given", self->given);
        hs_rule_genes(self->given->rule, reads);
    }
    if (self->survival != NULL) {
        describe_survival(self, answer);
        hs_survival_genes(self->survival, reads);
    }
    hs_describe_plain_loci(answer, self->catalogue, reads);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->genes) {
        magical |= reads[gene->index] && gene->phase == HS_MAGICAL;
    }
    if (magical && (self->breeds || self->pool->file)) {
        hs_answer_say(answer, "The game's magical herds and its mutation are left out. Both can "
                              "bring in a magical gene that a breed does not name.");
    } else if (magical && self->generation > 0) {
        hs_answer_say(answer, "The game's mutation of magical genes is left out.");
    }
    if (self->pool->wild) {
        hs_answer_say(answer, "The pool 'wild' is Feral Mixed, not what a player meets: for that, "
                              "ask about 'world'.");
    }
    if (self->world) {
        describe_wild_breeds(self, answer);
    }
    if (self->breeds) {
        describe_mix(self, answer);
    }
}

/* The share under `key`, and its interval under `key`_low and `key`_high. */
static void
put_herds(hs_node_t *map, const char *key, hs_chance_t chance)
{
    g_autofree char *low = g_strconcat(key, "_low", NULL), *high = g_strconcat(key, "_high", NULL);
    hs_json_estimate(map, key, hs_chance_estimate(chance));
    hs_json_number(map, low, chance.low);
    hs_json_number(map, high, chance.high);
}

static void
describe_alleles(const hs_drift_t *drift, const GArray *alleles, hs_answer_t *answer)
{
    hs_node_t *herd = hs_json_map(answer->data, "herd");
    hs_json_count(herd, "size", hs_census_size(drift->herd));
    hs_json_count(herd, "stallions", drift->herd.stallions);
    hs_json_number(herd, "effective_size", hs_effective_size(drift->herd));
    hs_json_bool(herd, "approximate", drift->herds > 0);
    hs_json_count(herd, "replicates", drift->herds);
    put_herds(herd, "living", drift->living);
    put_herds(herd, "without", drift->traits[0].absent);
    hs_node_t *list = hs_json_map(herd, "alleles");
    if (alleles->len == 0 || drift->living.probability == 0) {
        return;
    }
    hs_answer_heading(answer, "What chance %s to the alleles",
                      drift->survival != NULL ? "and survival do" : "does");
    hs_answer_say(
        answer,
        "Such a herd drifts like an ideal herd of %.1f. These are the chances that %s has lost an "
        "allele, or has no other left, by generation %s.",
        hs_effective_size(drift->herd),
        drift->living.probability < 1 - NEGLIGIBLE ? "one that is still living" : "it",
        hs_count_text(drift->generation).text);
    hs_answer_table(answer, HS_NAMES("Allele", "Founders' copies", "Lost", "Fixed"));
    for (size_t i = 0; i < alleles->len; i++) {
        const allele_t *allele = &g_array_index(alleles, allele_t, i);
        hs_chance_t lost = drift->traits[1 + 2 * i].absent, fixed = drift->traits[2 + 2 * i].absent;
        g_autofree char *label =
            g_strconcat(allele->gene->key, ":", allele->gene->alleles[allele->allele], NULL);
        hs_node_t *entry = hs_json_map(list, label);
        hs_json_estimate(entry, "founder_share", allele->founder_share);
        put_herds(entry, "lost", lost);
        put_herds(entry, "fixed", fixed);
        hs_answer_row(answer, HS_NAMES(label, hs_about_percent_text(allele->founder_share).text,
                                       herds_text(lost).text, herds_text(fixed).text));
    }
}

static hs_rule_t *
carries_other(const hs_gene_t *gene, size_t allele)
{
    hs_rule_t *rule = hs_rule_constant(false);
    for (size_t other = 0; other < gene->num_alleles; other++) {
        if (other != allele && !hs_gene_is_placeholder(gene, other)) {
            rule = hs_rule_or(rule, hs_rule_has(gene, (hs_allele_t) other));
        }
    }
    return rule;
}

/* Those that segregate among the founders. Adds the rules of their traits. */
static GArray *
find_alleles(const hs_odds_question_t *self, GPtrArray *rules)
{
    g_autoptr(hs_odds_t) founders = hs_odds_new(self->catalogue, self->pool, 0);
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(self->selector->rule, reads);
    reads[self->catalogue->sex->index] = false;
    GArray *alleles = g_array_new(false, false, sizeof(allele_t));
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->code_order) {
        for (hs_allele_t a = 0; reads[gene->index] && a < gene->num_alleles; a++) {
            bool held = hs_lumped_has(&founders->associations[gene->index].locus, a) ||
                        hs_odds_overwrites(founders, gene);
            hs_estimate_t share = hs_chance_estimate(held ? hs_odds_allele_share(founders, gene, a)
                                                          : hs_exact_chance(0));
            if (share.value > 0 && share.value < 1) {
                g_array_append_vals(alleles, &(allele_t){ gene, a, share }, 1);
                g_ptr_array_add(rules, hs_rule_has(gene, a));
                g_ptr_array_add(rules, carries_other(gene, a));
            }
        }
    }
    return alleles;
}

/* `large` is the selector's share in a very large herd. */
static bool
answer_for_closed_herd(const hs_odds_question_t *self, hs_chance_t large, hs_answer_t *answer,
                       GError **error)
{
    g_autoptr(GPtrArray) rules = hs_rules_new();
    g_ptr_array_add(rules, hs_rule_ref(self->selector->rule));
    g_autoptr(GArray) alleles = find_alleles(self, rules);
    g_autofree hs_trait_odds_t *traits = g_new0(hs_trait_odds_t, rules->len);
    for (size_t i = 0; i < rules->len; i++) {
        traits[i].rule = rules->pdata[i];
    }
    traits[0].given = self->given ? self->given->rule : NULL;
    hs_drift_t drift = {
        self->closed_herd, self->generation,           traits,
        rules->len,        .progress = self->progress, .survival = self->survival
    };
    if (!hs_drift_answer(&drift, self->catalogue, self->pool, error)) {
        return false;
    }
    /* A horse that no large herd can hold is in no small one. */
    bool certain = large.exact && !(large.probability > 0 && large.probability < 1);
    if (certain && drift.herds > 0 && drift.living.probability > 0) {
        traits[0].share = large;
    }
    describe_closed_herd(self, &drift, large, answer);
    describe_caveats(self, answer);
    describe_alleles(&drift, alleles, answer);
    return true;
}

/* False, with nothing said, if the rules are too tangled to be worked out exactly. */
static bool
answer_for_packs(const hs_odds_question_t *self, hs_answer_t *answer)
{
    g_autoptr(hs_pack_odds_t) odds = hs_pack_odds_new(self->catalogue, self->world);
    g_autoptr(hs_rule_t) among =
        self->given ? hs_rule_ref(self->given->rule) : hs_rule_constant(true);
    g_autoptr(hs_rule_t) both = hs_rule_and(hs_rule_ref(among), hs_rule_ref(self->selector->rule));
    if (self->given && !hs_pack_odds_ask(odds, among, false)) {
        return false;
    }
    double counted = self->given ? hs_pack_odds_total(odds).horse : 1;
    if (!hs_pack_odds_ask(odds, both, false)) {
        return false;
    }
    hs_sighting_t sighting = hs_pack_odds_total(odds);
    hs_chance_t chance =
        hs_exact_chance(counted > 0 ? hs_summed_share(sighting.horse / counted) : NAN);
    g_autofree char *share = share_text(self, chance);
    describe_headline(self, chance, 0, false,
                      g_strconcat(share, hs_magic_caveat(self->catalogue, sighting), NULL), answer);
    describe_packs(self, chance, &sighting, counted, answer);
    if (sighting.horse > 0) {
        hs_answer_say(answer, "Their largest source is %s.",
                      hs_source_name(hs_pack_odds_source(odds)));
    }
    describe_caveats(self, answer);
    return true;
}

bool
hs_odds_question_answer(const hs_odds_question_t *self, hs_answer_t *answer, GError **error)
{
    if (self->world && self->generation == 0 && self->closed_herd.mares == 0 &&
        answer_for_packs(self, answer)) {
        return true;
    }
    g_autoptr(hs_odds_t) odds = hs_odds_new(self->catalogue, self->pool, self->generation);
    const hs_rule_t *rule = self->selector->rule, *given = self->given ? self->given->rule : NULL;
    hs_odds_watch(odds, self->progress, hs_drift_foals(self->closed_herd, self->generation));
    hs_odds_set_survival(odds, self->survival);
    bool in_reach = self->survival == NULL || hs_odds_dies_out(odds) ||
                    hs_odds_exact(odds, rule, given, HS_ALIVE, &(double){ 0 }) ||
                    hs_sampled_is_affordable(odds);
    if (!in_reach && self->closed_herd.mares == 0) {
        return hs_fail(error, "this --survival has to be simulated, which would take too long. Ask "
                              "about fewer generations or genes, or use 'herdsim run'.");
    }
    hs_chance_t large = in_reach ? hs_odds_chance(odds, rule, given) : HS_UNKNOWN_CHANCE;
    if (self->closed_herd.mares > 0 && !hs_odds_dies_out(odds)) {
        return answer_for_closed_herd(self, large, answer, error);
    }
    describe_large_herd(self, large, odds->seen, hs_odds_dies_out(odds),
                        (hs_odds_overwritten(odds, rule) | hs_odds_overwritten(odds, given)) != 0 ||
                            hs_odds_survival_is_overwritten(odds),
                        answer);
    describe_caveats(self, answer);
    return true;
}
