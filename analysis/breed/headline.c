#include "analysis/breed/headline.h"

#include "analysis/behaviour.h"
#include "analysis/breed/causes.h"
#include "analysis/game_remarks.h"
#include "analysis/odds/pool_tables.h"
#include "core/horse/phenotype.h"

#include <math.h>

const char *
hs_grade_word(hs_grade_t grade)
{
    static const char *const words[] = { "true",          "nearly true", "mostly true", "not true",
                                         "far from true", "no foals",    "cannot tell" };
    return words[grade];
}

char *
hs_rejection_text(const hs_pool_t *pool)
{
    if (pool->rejection == NULL && pool->short_key != NULL) {
        return g_strdup_printf("The game will skip %s in %s, since that key lacks \"" HS_GAME_PREFIX
                               "\". What follows holds once every key is written in full.",
                               pool->short_key, pool->name);
    }
    return pool->rejection == NULL ? hs_unread_remark(pool)
                                   : g_strdup_printf("The game will not load %s as written: %s.",
                                                     pool->name, pool->rejection);
}

/* The commonest thing about off-type foals that no founder has, if it accounts for many of them. */
static const hs_feature_shares_t *
commonest_new(const hs_assessment_t *self)
{
    const hs_feature_shares_t *best = NULL;
    double most = self->off_type.probability / 3;
    HS_FOR_EACH (const hs_feature_shares_t, shares, self->looks) {
        if (shares->is_new && !shares->implied && shares->foals.probability > most) {
            most = shares->foals.probability;
            best = shares;
        }
    }
    return best;
}

static void
say_off_types(const hs_assessment_t *self, GString *text)
{
    double first = self->off_type.probability, later = self->later_off_type.probability;
    if (first == 0) {
        g_string_append_printf(text,
                               "the first foals all look like founders, but %s of generation %d "
                               "are off-type, with a look that no founder can have",
                               hs_chance_text(self->later_off_type).text, HS_LATER_GENERATION);
        return;
    }
    g_string_append_printf(
        text, "%s of the first foals are off-type, with a look that no founder can have",
        hs_chance_text(self->off_type).text);
    const hs_feature_shares_t *commonest = commonest_new(self);
    if (commonest != NULL) {
        g_string_append_printf(text, " (%s%s)",
                               commonest->foals.probability > first * (1 - 1e-9) ? "" : "such as ",
                               commonest->name);
    }
    if (later > 1.25 * first) {
        g_string_append_printf(text, ", rising to %s by generation %d",
                               hs_chance_text(self->later_off_type).text, HS_LATER_GENERATION);
    }
}

/* To follow "It" or "it". */
static void
say_known_grade(const hs_assessment_t *self, GString *text)
{
    static const char *const verbs[] = { "breeds true in look", "breeds nearly true",
                                         "breeds mostly true", "does not breed true",
                                         "is far from breeding true" };
    if (self->known_grade == HS_NO_FOALS) {
        g_string_append(text, "cannot breed at all: none of the founders' foals lives.");
        return;
    }
    g_string_append(text, verbs[self->known_grade]);
    /* "Breeds true" alone would be quoted as if all were well. */
    double lost = hs_breed_lost(self), harmed = self->unhealthy.probability;
    bool costly = self->known_grade <= HS_MOSTLY_TRUE && fmax(lost, harmed) >= HS_NOTICEABLE;
    if (costly) {
        g_string_append_printf(text, ", but %s of its first foals %s",
                               (lost >= harmed ? hs_about_share_text(hs_breed_lost_estimate(self))
                                               : hs_chance_text(self->unhealthy))
                                   .text,
                               lost >= harmed ? "are lost" : "have a harmful condition");
    }
    if (self->known_grade != HS_BREEDS_TRUE) {
        g_string_append(text, costly ? ", and " : ": ");
        say_off_types(self, text);
    } else if (!costly) {
        g_string_append(text, ": every living foal, in any generation, looks as some founder can");
        const hs_possible_pairs_t *living = self->living;
        g_autoptr(hs_rule_t) unasked = hs_rule_not(
            hs_eyes_asked_rule(self->catalogue->eyes, living->overwritten & ~living->own_eyes));
        if ((living->overwritten & ~living->own_eyes) != 0 && hs_possible_allows(living, unasked)) {
            g_string_append(text, ", though some inherit the eyes of a parent's coat");
        }
    }
    g_string_append_c(text, '.');
}

/* Of the off-type first foals, those whose colour will change with age. */
static double
share_of_greys(const hs_assessment_t *self)
{
    g_autoptr(hs_rule_t) greys = hs_rule_constant(false);
    HS_FOR_EACH (const hs_feature_shares_t, shares, self->looks) {
        if (shares->facet->kind == HS_FACET_BIRTH_COLOUR) {
            greys = hs_rule_or(greys, hs_rule_ref(shares->rule));
        }
    }
    return greys->kind == HS_RULE_FALSE
               ? 0
               : hs_odds_chance(self->foals, greys, self->off_type_rule).probability;
}

char *
hs_breed_headline(const hs_assessment_t *self)
{
    if (self->known_grade == HS_CANNOT_TELL) {
        return g_strdup("We cannot tell whether it keeps to one type: its strains and count groups "
                        "give too many different looks to work through.");
    }
    GString *text = g_string_new("");
    g_autofree char *doubt =
        self->known_grade != HS_NO_FOALS ? hs_unknown_genes_text(self->unknown) : NULL;
    if (doubt == NULL) {
        g_string_append(text, "It ");
        say_known_grade(self, text);
    } else if (self->surely_off_type > self->off_type.probability / 10) {
        g_string_printf(
            text,
            "At least %s of the first foals are off-type, and we cannot tell how many "
            "more: %s. ",
            (self->off_type.exact ? hs_share_text : hs_lower_bound_text)(self->surely_off_type)
                .text,
            doubt);
    } else {
        g_string_printf(
            text,
            "We cannot tell what this breed looks like, or whether it keeps to one type: %s. ",
            doubt);
    }
    if (doubt != NULL) {
        g_string_append(text, HS_BY_KNOWN_GENES);
        if (self->known_grade == HS_BREEDS_TRUE) {
            g_string_append(text, "no foal is off-type");
        } else {
            say_off_types(self, text);
        }
        g_string_append_c(text, '.');
    }
    if (self->off_type.probability > 0 && share_of_greys(self) >= 0.25) {
        g_string_append(text, " A grey is judged by the coat that it is born with.");
    }
    return g_string_free(text, false);
}

static void
describe_shifts(const hs_assessment_t *self, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) later = g_ptr_array_new();
    const hs_feature_shares_t *largest = NULL;
    double widest = HS_NOTICEABLE - 2e-12;
    hs_estimate_t in_foals = { 0 };
    HS_FOR_EACH (const hs_feature_shares_t, shares, self->looks) {
        if (shares->is_new && shares->foals.probability == 0) {
            g_ptr_array_add(later, shares->name);
        }
        hs_chance_t foals = shares->feature != NULL && !shares->is_new
                                ? hs_first_foals(self, shares->rule)
                                : HS_UNKNOWN_CHANCE;
        if (fabs(foals.probability - shares->founders.probability) > widest + 1e-12) {
            widest = fabs(foals.probability - shares->founders.probability);
            in_foals = hs_chance_estimate(foals);
            largest = shares;
        }
    }
    if (largest != NULL && self->known_grade != HS_NO_FOALS) {
        hs_share_change_t first =
            hs_expected_change(self->catalogue, self->pool, self->mode, largest->rule, 1);
        const char *why =
            fabs(first.lethal) > fabs(first.to_equilibrium)
                ? HS_LETHAL_CAUSE
                : hs_equilibrium_text(hs_expected_change(self->catalogue, self->pool, self->mode,
                                                         largest->rule, HS_LATER_GENERATION));
        hs_answer_claim(
            answer, self->unknown->len > 0,
            "its mix shifts: %s goes from %s of founders to %s of their foals, because %s.",
            largest->name, hs_about_percent_text(hs_chance_estimate(largest->founders)).text,
            hs_about_percent_text(in_foals).text, why);
    }
    if (later->len > 0) {
        g_autofree char *names = hs_few_text(later, later->len);
        hs_answer_item(answer, "Later generations can also throw %s.", names);
    }
}

void
hs_describe_breed_behaviour(const hs_assessment_t *self, hs_answer_t *answer, hs_answer_t *tables,
                            hs_node_t *data)
{
    g_autoptr(GArray) behaviours = hs_behaviours_new();
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->code_order) {
        bool held = hs_breed_holds(self, gene) && self->known_grade != HS_NO_FOALS;
        for (size_t i = 0; held && i < gene->num_outcomes; i++) {
            const hs_outcome_t *outcome = &gene->outcomes[i];
            if (hs_is_behaviour(gene, outcome) && hs_possible_allows(self->living, outcome->rule)) {
                hs_behaviours_add(
                    behaviours, gene, outcome,
                    hs_chance_estimate(hs_odds_chance(self->founders, outcome->rule, NULL)),
                    hs_chance_estimate(hs_first_foals(self, outcome->rule)));
            }
        }
    }
    g_autofree char *text =
        hs_behaviours_text(behaviours, "the founders to their first foals", data);
    if (text != NULL) {
        hs_answer_item(answer, "%s", text);
        hs_describe_behaviours(behaviours, tables);
    }
}

/* The eye alleles that the pool lists and no founder keeps. */
static void
describe_overwritten_eyes(const hs_assessment_t *self, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) lost = g_ptr_array_new_with_free_func(g_free);
    for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
        const hs_gene_t *gene = self->catalogue->eyes->loci[k];
        double shares[HS_MAX_ALLELES];
        hs_pool_allele_shares(self->pool, gene, shares);
        for (hs_allele_t allele = 0; allele < gene->num_alleles; allele++) {
            g_autoptr(hs_rule_t) has = hs_rule_has(gene, allele);
            if (allele != gene->default_allele && shares[allele] > 0 &&
                hs_odds_chance(self->founders, has, NULL).probability == 0) {
                g_ptr_array_add(lost,
                                g_strdup_printf("%s at %s", gene->alleles[allele], gene->key));
            }
        }
    }
    if (lost->len > 0) {
        g_autofree char *names = hs_few_text(lost, lost->len);
        hs_answer_item(
            answer,
            "The breed lists %s, but no horse keeps that: its coat genes overwrite the eyes.",
            names);
    }
}

void
hs_describe_breed(const hs_assessment_t *self, hs_answer_t *answer)
{
    g_autofree char *rejection = hs_rejection_text(self->pool);
    g_autofree char *headline = hs_breed_headline(self);
    if (rejection != NULL) {
        hs_answer_say(answer, "%s", rejection);
    }
    hs_answer_say(answer, "%s", headline);
    if (hs_describe_breed_costs(self, answer) == 0 && self->off_size.probability == 0) {
        hs_answer_claim(answer, self->unknown->len > 0,
                        "no foal is lost, has a harmful condition or is off-size.");
    }
    describe_overwritten_eyes(self, answer);
    describe_shifts(self, answer);
}

static void
add_keys(hs_node_t *list, const GPtrArray *keys)
{
    for (size_t i = 0; i < keys->len; i++) {
        hs_json_text(list, NULL, keys->pdata[i]);
    }
}

void
hs_breed_add_data(const hs_assessment_t *self, hs_node_t *map)
{
    hs_json_bool(map, "game_loads", self->pool->rejection == NULL);
    hs_json_text(map, "grade", hs_grade_word(self->grade));
    hs_json_text(map, "breeds_true",
                 self->grade == HS_BREEDS_TRUE                                ? "yes"
                 : self->grade != HS_CANNOT_TELL || self->surely_off_type > 0 ? "no"
                                                                              : "cannot tell");
    hs_json_estimate(map, "off_type", hs_chance_estimate(self->off_type));
    hs_json_estimate(map, "later_off_type", hs_chance_estimate(self->later_off_type));
    hs_json_estimate(map, "off_size", hs_chance_estimate(self->off_size));
    hs_json_estimate(map, "unhealthy", hs_chance_estimate(self->unhealthy));
    hs_json_bool(map, "exact", self->off_type.exact && self->unhealthy.exact && self->losses.exact);
    hs_json_estimate(map, "lost_at_conception",
                     hs_loss_estimate(&self->losses, self->losses.at_conception));
    hs_json_estimate(map, "lost_at_birth", hs_loss_estimate(&self->losses, self->losses.at_birth));
    hs_node_t *by_gene = hs_json_map(map, "lost_by_gene");
    hs_node_t *errors = hs_json_map(map, "lost_by_gene_standard_error");
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->code_order) {
        double lost = hs_lost_to(&self->losses, gene->index);
        if (lost > 0) {
            hs_json_number(by_gene, gene->key, lost);
            hs_json_number(errors, gene->key, hs_loss_estimate(&self->losses, lost).error);
        }
    }
    hs_lost_foals_add_data(&self->lost, map);
    add_keys(hs_json_list(map, "cannot_tell"), self->unknown);
    hs_json_list(map, "withheld"); /* programs written for 0.1.0 read it */
}
