/* A plan's headline, its cost and its cautions, or why there is none. */
#include "analysis/biome/find.h"
#include "analysis/odds/pool_tables.h"
#include "analysis/pyramid/names.h"
#include "analysis/pyramid/steps.h"
#include "core/catalogue/gene_words.h"
#include "core/text/estimate.h"

#include <math.h>

/* A plan that works less often than this says so in its headline. */
static const double AS_GOOD_AS_SURE = 0.99;
/* The least share of lost foals, and the least chance of needing no plan, that are mentioned. */
static const double NOTABLE_LOSS = 0.01, NOTABLE_CHANCE = 0.1;

static const char *const status_names[] = {
    [HS_PLANNED] = "planned",
    [HS_ALREADY_OWNED] = "already-owned",
    [HS_LACKS_ALLELES] = "lacks-alleles",
    [HS_LACKS_A_SEX] = "lacks-a-sex",
    [HS_IMPOSSIBLE] = "impossible",
    [HS_UNREACHABLE] = "unreachable",
    [HS_PAST_LIMITS] = "past-limits",
};

static const hs_gene_t *
gene_of(const hs_pyramid_t *self, const hs_need_t *need)
{
    return hs_supply_locus(self->supply, need->locus)->lumped.gene;
}

static const char *
name_of(const hs_pyramid_t *self, size_t breeder)
{
    return hs_supply_breeder(self->supply, breeder)->name;
}

/* Whether the stable may hold another allele that would do as well. */
static bool
has_stand_in(const hs_pyramid_t *self, const hs_need_t *need)
{
    const hs_supply_locus_t *locus = hs_supply_locus(self->supply, need->locus);
    bool found = false;
    for (size_t other = 0; other < gene_of(self, need)->num_alleles; other++) {
        found |= other != need->allele && locus->possible[other] &&
                 locus->lumped.class_of[other] == locus->lumped.class_of[need->allele];
    }
    return found;
}

/* "e at extension" */
static char *
need_text(const hs_pyramid_t *self, const hs_need_t *need, bool or_the_like)
{
    const hs_gene_t *gene = gene_of(self, need);
    g_autofree char *words = hs_gene_exact_words(gene);
    return g_strconcat(gene->alleles[need->allele], or_the_like ? " or the like" : "", " at ",
                       words, NULL);
}

/* "Hpa at hued pangare", or with `carriers` "Moss carries e at extension". */
static char *
needs_text(const hs_pyramid_t *self, const GArray *needs, bool carriers)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_null_terminated(0, g_free, true);
    HS_FOR_EACH (hs_need_t, need, needs) {
        g_autofree char *allele = need_text(self, need, carriers && has_stand_in(self, need));
        g_ptr_array_add(texts, g_strconcat(carriers ? name_of(self, need->breeder) : "",
                                           carriers ? " carries " : "", allele, NULL));
    }
    return hs_list_text((const char *const *) texts->pdata, carriers ? "and" : "or");
}

static bool
is_certain(const hs_rehearsal_t *rehearsal)
{
    return fabs(rehearsal->foals.value - rehearsal->unlucky.value) < 1e-9 &&
           rehearsal->typical.value == rehearsal->unlucky.value;
}

/* Of the true-breeding pair's own foals. */
static hs_estimate_t
lost_share(const hs_pyramid_t *self)
{
    return self->status == HS_PLANNED ? self->rehearsal.lost : self->owned.lost;
}

static hs_phrase_t
loss_text(const hs_pyramid_t *self)
{
    if (lost_share(self).value < NOTABLE_LOSS) {
        return hs_phrase("%s", "");
    }
    return hs_phrase(self->status == HS_PLANNED ? " Such a pair loses %s of its foals, on average."
                                                : " But %s of their foals would be lost.",
                     hs_about_percent_text(lost_share(self)).text);
}

static char *
owned_headline(const hs_pyramid_t *self, const char *goal)
{
    const hs_owned_t *owned = &self->owned;
    bool pair = self->problem.true_breeding;
    g_autofree char *names = g_strjoin(" and ", name_of(self, owned->breeders[0]),
                                       pair ? name_of(self, owned->breeders[1]) : NULL, NULL);
    if (owned->chance.value == 1) {
        return g_strdup_printf("You already have %s: %s.%s", goal, names, loss_text(self).text);
    }
    return g_strdup_printf("You may already have %s: %s, with a chance of %s.%s", goal, names,
                           hs_about_percent_text(owned->chance).text, loss_text(self).text);
}

static char *
planned_headline(const hs_pyramid_t *self, const char *goal)
{
    const hs_rehearsal_t *rehearsal = &self->rehearsal;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "It takes %s%s to breed %s", is_certain(rehearsal) ? "" : "about ",
                    hs_mean_count_text(rehearsal->foals, "foal").text, goal);
    if (self->supply->assumed->len > 0) {
        g_autofree char *assumed = needs_text(self, self->supply->assumed, true);
        g_string_append_printf(text, ", if %s: the chance that the plan works is %s", assumed,
                               hs_about_percent_text(rehearsal->chance).text);
    } else if (rehearsal->chance.value < AS_GOOD_AS_SURE) {
        g_string_append_printf(text,
                               ", unless your horses hide something that spoils it (%s likely)",
                               hs_about_percent_text((hs_estimate_t){ 1 - rehearsal->chance.value,
                                                                      rehearsal->chance.error })
                                   .text);
    }
    g_string_append_printf(text, ".%s", loss_text(self).text);
    if (self->owned.chance.value >= NOTABLE_CHANCE) {
        g_string_append_printf(text, " %s and %s may breed true already, with a chance of %s.",
                               name_of(self, self->owned.breeders[0]),
                               name_of(self, self->owned.breeders[1]),
                               hs_about_percent_text(self->owned.chance).text);
    }
    return g_string_free(text, false);
}

static char *
lacking_headline(const hs_pyramid_t *self, const char *goal)
{
    bool may_hide = false;
    HS_FOR_EACH (hs_need_t, need, self->supply->lacking) {
        may_hide |= need->chance > 0;
    }
    g_autofree char *lacking = needs_text(self, self->supply->lacking, false);
    bool all_breed = self->supply->breeders->len == self->problem.stable->horses->len;
    return g_strdup_printf(
        may_hide ? "You may need new blood to breed %s: none of your horses%s is known to carry %s."
                 : "You need new blood to breed %s: none of your horses%s carries %s.",
        goal, all_breed ? "" : " that can breed", lacking);
}

static char *
impossible_headline(const hs_pyramid_t *self)
{
    const bool *can_match = self->supply->can_match;
    const char *words = self->problem.want->words;
    if (!can_match[0] && !can_match[1]) {
        return g_strdup_printf("No living horses %s.", words);
    }
    return g_strdup_printf("No pair breeds true for that: every pair has %s, and only %s %s.",
                           can_match[0] ? "colts" : "fillies", can_match[0] ? "mares" : "stallions",
                           words);
}

char *
hs_pyramid_headline(const hs_pyramid_t *self)
{
    bool pair = self->problem.true_breeding;
    const char *words = self->problem.want->words;
    g_autofree char *goal = g_strconcat(pair ? "a mare and a stallion all of whose living foals "
                                             : "one of the horses that ",
                                        words, NULL);
    switch (self->status) {
    case HS_PLANNED:
        return planned_headline(self, goal);
    case HS_ALREADY_OWNED:
        return owned_headline(self, goal);
    case HS_LACKS_ALLELES:
        return lacking_headline(self, goal);
    case HS_LACKS_A_SEX:
        return g_strdup_printf("To breed %s, you first need both a mare and a stallion.", goal);
    case HS_IMPOSSIBLE:
        return impossible_headline(self);
    case HS_UNREACHABLE:
        return g_strdup_printf(
            "No plan leads to %s: %s.", goal,
            self->supply->aim == HS_AIMED_AT_LETHAL
                ? "it needs an allele that is lethal in two copies, so some foals "
                  "always go without it"
                : "what your horses are known to carry is not enough");
    default:
        return g_strdup_printf(
            "Cannot tell how to breed %s: too many genes vary among your horses "
            "for the search. Ask for part of it first, or give more of their genes.",
            goal);
    }
}

/* The first sentence of `herdsim biome --find`, and the breed behind it. */
static void
describe_place(const hs_pyramid_t *self, const hs_need_t *need, hs_answer_t *answer,
               hs_node_t *entry)
{
    const hs_gene_t *gene = gene_of(self, need);
    g_autofree char *text = g_strdup_printf("%s has %s", gene->key, gene->alleles[need->allele]);
    g_autoptr(hs_selector_t) carriers = hs_selector_parse(self->problem.catalogue, text, NULL);
    g_autoptr(hs_answer_t) found = hs_answer_new();
    hs_biome_question_t question = { self->problem.catalogue, self->problem.world, false, found };
    if (carriers == NULL || !hs_describe_where_to_find(&question, carriers, NULL)) {
        return;
    }
    const hs_part_t *headline = found->parts->pdata[0], *table = found->parts->pdata[1];
    g_autofree char *source = NULL;
    if (table->kind == HS_PART_TABLE) {
        char **best = table->rows->pdata[1];
        source = g_strdup_printf(" The largest source there: %s.", best[g_strv_length(best) - 1]);
    }
    g_autofree char *game = hs_shell_word(self->problem.game);
    hs_answer_item(answer, "%s%s More places: herdsim biome --find '%s' --game %s", headline->text,
                   source != NULL ? source : "", text, game);
    hs_json_add(entry, "biomes", hs_node_copy(hs_node_get(found->data, "biomes")));
}

static hs_estimate_t
need_chance(const hs_pyramid_t *self, const hs_need_t *need)
{
    return need->chance > 0 ? hs_posterior_estimate(self->problem.posterior,
                                                    hs_supply_place(self->supply, need->breeder),
                                                    gene_of(self, need), need->chance)
                            : (hs_estimate_t){ 0 };
}

static hs_node_t *
record_need(const hs_pyramid_t *self, const hs_need_t *need, hs_node_t *list)
{
    hs_node_t *entry = hs_json_map(list, NULL);
    hs_json_text(entry, "gene", gene_of(self, need)->key);
    hs_json_text(entry, "allele", gene_of(self, need)->alleles[need->allele]);
    hs_json_text(entry, "horse", need->chance > 0 ? name_of(self, need->breeder) : NULL);
    hs_json_estimate(entry, "probability", need_chance(self, need));
    return entry;
}

static void
describe_lacking(const hs_pyramid_t *self, hs_answer_t *answer, hs_node_t *list)
{
    g_autoptr(hs_pool_t) wild = hs_pool_wild(self->problem.catalogue);
    bool has_carrot = false;
    HS_FOR_EACH (hs_need_t, need, self->supply->lacking) {
        const hs_gene_t *gene = gene_of(self, need);
        double share = hs_pool_carriers(wild, gene, need->allele);
        hs_node_t *entry = record_need(self, need, list);
        hs_json_number(entry, "wild_carriers", share);
        g_autoptr(GString) text = g_string_new(NULL);
        g_autofree char *allele = need_text(self, need, false);
        g_string_printf(text, "%s: %s of Feral Mixed horses carry it.", allele,
                        share > 0 ? hs_share_text(share).text : "none");
        if (need->chance > 0) {
            g_string_append_printf(text, " Of yours, %s is the likeliest to, at %s.",
                                   name_of(self, need->breeder),
                                   hs_about_share_text(need_chance(self, need)).text);
            hs_estimate_t some = hs_owned_allele(self->supply, need);
            if (some.value >= need->chance + NOTABLE_CHANCE) {
                g_string_append_printf(text, " The chance that at least one of them does is %s.",
                                       some.value < 1 ? hs_about_percent_text(some).text
                                                      : "all but certain");
            }
        }
        hs_answer_item(answer, "%s", text->str);
        if (self->problem.world != NULL) {
            describe_place(self, need, answer, entry);
        }
        has_carrot |= gene->has_carrot;
    }
    if (self->problem.world == NULL) {
        hs_answer_say(answer, "With --game, herdsim names the biomes and breeds to look in.");
    }
    if (has_carrot) {
        hs_answer_say(answer, "A known-gene carrot can bring an allele in too: try --carrots.");
    }
}

static bool
is_proven_best(const hs_pyramid_t *self)
{
    return self->rehearsal.foals.value < 1 + 1e-9 ||
           (self->searched_all && self->all_known && !self->problem.carrots &&
            !self->carrots_failed && self->supply->assumed->len == 0);
}

static void
describe_cost(const hs_pyramid_t *self, hs_answer_t *answer)
{
    const hs_rehearsal_t *rehearsal = &self->rehearsal;
    g_autoptr(GString) text = g_string_new(NULL);
    if (rehearsal->unlucky.value > rehearsal->typical.value) {
        g_string_printf(
            text,
            "Expect %s in all, lost ones included: typically %s, and with bad luck (1 time "
            "in 20) more than %s. ",
            hs_mean_count_text(rehearsal->foals, "foal").text,
            hs_known_number_text(rehearsal->typical, 0).text,
            hs_known_number_text(rehearsal->unlucky, 0).text);
    }
    g_string_append_printf(text, "That is about %s by pregnancy, if every cover takes",
                           hs_mean_count_text(rehearsal->days.by_pregnancy, "game day").text);
    if (!self->problem.carrots) {
        g_string_append_printf(
            text, ", or %s by golden carrots",
            rehearsal->days.by_golden_carrots.value < 1
                ? "less than a day"
                : hs_mean_count_text(rehearsal->days.by_golden_carrots, "day").text);
    }
    hs_answer_say(answer, "%s.", text->str);
}

static void
describe_carrots(const hs_pyramid_t *self, GString *text)
{
    bool known_gene = false, biased = false, biased_sire = false;
    HS_FOR_EACH (hs_plan_step_t, step, self->policy->steps) {
        for (int sire = 0; sire < 2; sire++) {
            g_auto(GStrv) carrots = hs_step_carrots(self->makeups, step, sire, false);
            bool has_bias = step->feeds[sire].bias != HS_PASS_EITHER;
            known_gene |= g_strv_length(carrots) > (guint) has_bias;
            biased |= has_bias;
            biased_sire |= has_bias && sire;
        }
    }
    if (known_gene || biased) {
        g_string_append_printf(text, " It needs the carrots named for every foal%s.",
                               known_gene ? ", and the research papers of their genes" : "");
    }
    if (biased_sire) {
        g_string_append(text, " It counts on a sire's stabilizer giving only fillies, or his "
                              "magnifier only colts, which is unconfirmed in play.");
    }
    if (self->carrots_failed) {
        g_string_append(text,
                        " It uses no carrots, as no plan with them was found that is as sure.");
    }
}

/* Five misses in a row come 1 time in 32 from a carrier. */
static void
describe_bets(const hs_pyramid_t *self, hs_answer_t *answer)
{
    HS_FOR_EACH (hs_need_t, need, self->supply->assumed) {
        g_autofree char *allele = need_text(self, need, false);
        hs_answer_say(answer,
                      "If none of five foals gets %s from %s, stop: add those foals to your horses "
                      "and ask again, to see whether another horse is a better bet.",
                      allele, name_of(self, need->breeder));
    }
}

static void
describe_cautions(const hs_pyramid_t *self, const hs_node_t *plan, hs_answer_t *answer)
{
    g_autoptr(GString) text =
        g_string_new("The plan assumes that you can read each foal's genotype.");
    if (hs_node_size(hs_node_get(plan, "never_keep")) > 0 &&
        (self->policy->steps->len > 1 || self->problem.true_breeding)) {
        g_string_append(
            text, " Do not breed from a foal with an unexpected allele that bears on the wish.");
    }
    describe_carrots(self, text);
    if (!is_proven_best(self) && self->rehearsal.unlucky.value > 1) {
        g_string_append(
            text, !self->searched_all
                      ? " The search was cut short by its limits, so this plan may not be the best."
                  : self->problem.carrots
                      ? " Not every use of carrots was tried, so this plan may not be the best."
                      : "");
    }
    if (!self->all_known || self->supply->assumed->len > 0) {
        g_string_append(text, " The foals are averaged over what your horses may hide, and knowing "
                              "their genes may give a shorter plan.");
    }
    hs_answer_say(answer, "%s", text->str);
}

/* null unless it applies. */
static void
put_figure(hs_node_t *plan, const char *key, bool applies, hs_estimate_t figure)
{
    hs_json_estimate(plan, key, applies ? figure : (hs_estimate_t){ NAN, NAN });
}

void
hs_pyramid_describe(const hs_pyramid_t *self, hs_answer_t *answer)
{
    bool planned = self->status == HS_PLANNED, owned = self->status == HS_ALREADY_OWNED;
    const hs_rehearsal_t *rehearsal = &self->rehearsal;
    bool found = planned || owned;
    hs_node_t *plan = hs_json_map(answer->data, "plan");
    hs_json_text(plan, "status", status_names[self->status]);
    put_figure(plan, "expected_foals", found, rehearsal->foals);
    /* Programs written for 0.1.0 read it. */
    hs_json_number(plan, "standard_error", found ? rehearsal->foals.error : NAN);
    put_figure(plan, "typical_foals", found, rehearsal->typical);
    put_figure(plan, "bad_luck_foals", found, rehearsal->unlucky);
    put_figure(plan, "days", found, rehearsal->days.by_pregnancy);
    put_figure(plan, "days_by_golden_carrots", found && !self->problem.carrots,
               rehearsal->days.by_golden_carrots);
    put_figure(plan, "probability", found, owned ? self->owned.chance : rehearsal->chance);
    put_figure(plan, "pair_loses", found && self->problem.true_breeding, lost_share(self));
    hs_json_bool(plan, "proven_best", owned || (planned && is_proven_best(self)));
    hs_node_t *assumes = hs_json_list(plan, "assumes"), *lacks = hs_json_list(plan, "lacks");
    hs_node_t *have = hs_json_list(plan, "have");
    for (int i = 0; owned && i <= self->problem.true_breeding; i++) {
        hs_json_text(have, NULL, name_of(self, self->owned.breeders[i]));
    }
    hs_record_steps(self, plan);
    if (self->status == HS_LACKS_ALLELES) {
        describe_lacking(self, answer, lacks);
    }
    if (planned) {
        HS_FOR_EACH (hs_need_t, need, self->supply->assumed) {
            record_need(self, need, assumes);
        }
        hs_describe_steps(self, answer);
        describe_bets(self, answer);
        describe_cost(self, answer);
        describe_cautions(self, plan, answer);
    }
}
