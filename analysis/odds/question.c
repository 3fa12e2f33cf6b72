#include "analysis/odds/question.h"

#include "analysis/odds/allele_fates.h"
#include "analysis/odds/caveats.h"
#include "analysis/odds/drift.h"
#include "analysis/odds/exact.h"
#include "analysis/odds/sampled.h"
#include "analysis/odds/spawns.h"
#include "analysis/odds/wording.h"
#include "analysis/summary/programme.h"
#include "core/horse/phenotype.h"

#include <math.h>

/* Under `survival`, a share below this may only be an upper bound. */
static const double BOUND_ONLY = 1e-50;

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
    if (living < 1 - HS_FEW_HERDS) {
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
            hs_herds_text(trait.absent).text);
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

/* `large` is the selector's share in a very large herd. */
static bool
answer_for_closed_herd(const hs_odds_question_t *self, hs_chance_t large, hs_answer_t *answer,
                       GError **error)
{
    g_autoptr(GPtrArray) rules = hs_rules_new();
    g_ptr_array_add(rules, hs_rule_ref(self->selector->rule));
    g_autoptr(GArray) alleles = hs_segregating_alleles(self, rules);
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
    hs_describe_odds_caveats(self, answer);
    hs_describe_allele_fates(&drift, alleles, answer);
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
    hs_describe_odds_caveats(self, answer);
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
    hs_describe_odds_caveats(self, answer);
    return true;
}
