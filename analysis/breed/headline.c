#include "analysis/breed/headline.h"

#include "analysis/breed/causes.h"
#include "analysis/breed/costs.h"
#include "core/horse/phenotype.h"

#include <math.h>

enum { MOST_NAMES = 4 };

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
    return pool->rejection == NULL ? NULL
                                   : g_strdup_printf("The game will not load %s as written: %s.",
                                                     pool->name, pool->rejection);
}

/* The commonest thing about off-type foals that no founder has, if it accounts for many of them. */
static const hs_feature_shares_t *
commonest_new(const hs_assessment_t *self)
{
    const hs_feature_shares_t *best = NULL;
    double most = self->off_type.probability / 3;
    for (size_t i = 0; i < self->looks->len; i++) {
        const hs_feature_shares_t *shares = hs_feature_shares_at(self->looks, i);
        if (shares->is_new && !shares->implied_by_colour && shares->foals.probability > most) {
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
                               hs_estimate_text(hs_summed_share(fmax(lost, harmed)),
                                                self->losses.exact && self->unhealthy.exact)
                                   .text,
                               lost >= harmed ? "are lost" : "have a harmful condition");
    }
    if (self->known_grade != HS_BREEDS_TRUE) {
        g_string_append(text, costly ? ", and " : ": ");
        say_off_types(self, text);
    } else if (!costly) {
        g_string_append(text, ": every living foal, in any generation, looks as some founder can");
    }
    g_string_append_c(text, '.');
}

static char *
doubt_text(const hs_assessment_t *self)
{
    if (self->unknown->len > 0) {
        return hs_unknown_genes_text(self->unknown);
    }
    return self->withheld->len > 0
               ? g_strdup_printf("the breed sets eye genes that %s overwrites in the game, which "
                                 "herdsim does not model",
                                 self->eye_writer->key)
               : NULL;
}

/* Of the off-type first foals, those whose colour will change with age. */
static double
share_born_otherwise(const hs_assessment_t *self)
{
    g_autoptr(hs_rule_t) greys = hs_rule_constant(false);
    for (size_t i = 0; i < self->looks->len; i++) {
        const hs_feature_shares_t *shares = hs_feature_shares_at(self->looks, i);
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
    g_autofree char *doubt = self->known_grade != HS_NO_FOALS ? doubt_text(self) : NULL;
    if (doubt == NULL) {
        g_string_append(text, "It ");
    } else if (self->surely_off_type > self->off_type.probability / 10) {
        g_string_printf(text,
                        "At least %s of the first foals are off-type, and we cannot tell how many "
                        "more: %s. ",
                        hs_share_text(self->surely_off_type).text, doubt);
    } else {
        g_string_printf(text, "We cannot tell %s keeps to one type: %s. ",
                        self->unknown->len > 0 ? "what this breed looks like, or whether it"
                                               : "whether this breed",
                        doubt);
    }
    if (doubt != NULL) {
        g_string_append(text,
                        self->unknown->len > 0 ? HS_BY_KNOWN_GENES : "Leaving the eyes aside, ");
        if (self->known_grade == HS_BREEDS_TRUE) {
            g_string_append(text, "no foal is off-type");
        } else {
            say_off_types(self, text);
        }
        g_string_append_c(text, '.');
    } else {
        say_known_grade(self, text);
    }
    if (self->off_type.probability > 0 && share_born_otherwise(self) >= 0.25) {
        g_string_append(text, " A grey is judged by the coat that it is born with.");
    }
    return g_string_free(text, false);
}

static void
describe_shifts(const hs_assessment_t *self, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) later = g_ptr_array_new();
    const hs_feature_shares_t *largest = NULL;
    double widest = HS_NOTICEABLE - 2e-12, in_foals = 0;
    for (size_t i = 0; i < self->looks->len; i++) {
        const hs_feature_shares_t *shares = hs_feature_shares_at(self->looks, i);
        if (shares->is_new && shares->foals.probability == 0) {
            g_ptr_array_add(later, shares->name);
        }
        double share = shares->feature != NULL && !shares->is_new
                           ? hs_first_foals(self, shares->rule).probability
                           : NAN;
        if (fabs(share - shares->founders.probability) > widest + 1e-12) {
            widest = fabs(share - shares->founders.probability);
            in_foals = share;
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
            largest->name, hs_percent_text(largest->founders.probability).text,
            hs_percent_text(in_foals).text, why);
    }
    if (later->len > 0) {
        g_autofree char *names = hs_few_text(later, MOST_NAMES);
        hs_answer_item(answer, "Later generations can also throw %s.", names);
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
    hs_json_number(map, "off_type", self->off_type.probability);
    hs_json_number(map, "later_off_type", self->later_off_type.probability);
    hs_json_number(map, "off_size", self->off_size.probability);
    hs_json_number(map, "unhealthy", self->unhealthy.probability);
    hs_json_bool(map, "exact", self->off_type.exact && self->unhealthy.exact && self->losses.exact);
    hs_json_number(map, "lost_at_conception", self->losses.at_conception);
    hs_json_number(map, "lost_at_birth", self->losses.at_birth);
    hs_node_t *by_gene = hs_json_map(map, "lost_by_gene");
    for (size_t place = 0; place < self->catalogue->code_order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->code_order, place);
        double lost = hs_lost_to(&self->losses, gene->index);
        if (lost > 0) {
            hs_json_number(by_gene, gene->key, lost);
        }
    }
    hs_lost_foals_add_data(&self->lost, map);
    add_keys(hs_json_list(map, "cannot_tell"), self->unknown);
    add_keys(hs_json_list(map, "withheld"), self->withheld);
}
