#include "analysis/cross/want.h"

#include "analysis/cross/couples.h"
#include "analysis/cross/sampled_foals.h"
#include "analysis/cross/unnamed.h"
#include "analysis/odds/wording.h"
#include "analysis/stats/binomial.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* Rounding must not ask for one more foal when the chance is met exactly. */
static const double ROUNDING = 1e-12;

typedef struct {
    double weight, chance;
} couple_t;

typedef struct {
    GArray *able;        /* couple_t: those that can throw the foal */
    double total, never; /* the weight of all couples, and of those that cannot */
} couples_t;

static void
count_couple(G_GNUC_UNUSED const hs_horse_t *const horses[2], double weight, double chance,
             void *data)
{
    couples_t *couples = data;
    couples->total += weight;
    if (chance > 0) {
        g_array_append_vals(couples->able, &(couple_t){ weight, chance }, 1);
    } else {
        couples->never += weight;
    }
}

static bool
suffices(const couples_t *couples, double foals, double chance)
{
    double succeed = 0;
    for (size_t i = 0; i < couples->able->len; i++) {
        couple_t couple = g_array_index(couples->able, couple_t, i);
        succeed -= couple.weight * expm1(foals * log1p(-couple.chance));
    }
    return succeed / couples->total >= chance - ROUNDING;
}

/* By bisection. Infinite if no number will do. */
static double
foals_needed(const couples_t *couples, double chance)
{
    if (suffices(couples, 1, chance)) {
        return 1;
    }
    if (1 - couples->never / couples->total <= chance + ROUNDING) {
        return INFINITY;
    }
    double too_few = 1, enough = 2;
    while (!suffices(couples, enough, chance)) {
        too_few = enough;
        enough *= 2;
    }
    while (enough - too_few > fmax(1, enough * ROUNDING)) {
        double middle = floor((too_few + enough) / 2);
        *(suffices(couples, middle, chance) ? &enough : &too_few) = middle;
    }
    return enough;
}

/* The foals for an even and for a 95% chance, and the share of couples that never throw one. */
enum { EVEN, SURE, NEVER, NUM_FIGURES };

/* Returns whether they are exact. */
static bool
count_figures(const hs_mating_t *mating, const hs_rule_t *rule, uint64_t replicate,
              double figures[NUM_FIGURES])
{
    g_autoptr(GArray) able = g_array_new(false, false, sizeof(couple_t));
    couples_t couples = { .able = able };
    bool exact = hs_each_couple(mating, rule, replicate, count_couple, &couples);
    figures[EVEN] = foals_needed(&couples, 0.5);
    figures[SURE] = foals_needed(&couples, 0.95);
    figures[NEVER] = couples.never / couples.total;
    return exact;
}

/* The same with standard errors. A systematic sample has no formula for those, so more are drawn to
 * see how they scatter. */
static bool
estimate_figures(const hs_mating_t *mating, const hs_rule_t *rule,
                 hs_estimate_t figures[NUM_FIGURES])
{
    enum { SAMPLES = 6 };
    double samples[SAMPLES][NUM_FIGURES];
    bool exact = count_figures(mating, rule, 0, samples[0]);
    for (size_t i = 1; !exact && i < SAMPLES; i++) {
        count_figures(mating, rule, i, samples[i]);
    }
    for (size_t k = 0; k < NUM_FIGURES; k++) {
        figures[k] =
            (hs_estimate_t){ samples[0][k],
                             exact ? 0 : gsl_stats_sd(&samples[0][k], NUM_FIGURES, SAMPLES) };
    }
    return exact;
}

static void
say_foals_needed(const hs_estimate_t figures[NUM_FIGURES], bool exact, hs_answer_t *answer)
{
    double even = figures[EVEN].value, sure = figures[SURE].value, never = figures[NEVER].value;
    g_autoptr(GString) text = g_string_new("No number of foals gives an even chance of one");
    if (isfinite(even)) {
        g_string_printf(text, "It takes %s living foal%s for an even chance of at least one, ",
                        hs_about_tries_text(figures[EVEN]).text, even == 1 ? "" : "s");
    }
    if (isfinite(sure)) {
        g_string_append_printf(text, "and %s for a 95%% chance",
                               hs_about_tries_text(figures[SURE]).text);
    } else if (isfinite(even)) {
        g_string_append(text, "and no number gives a 95% chance");
    }
    if (never > 0) {
        /* A sample of couples is too small to show the last one in a hundred. */
        hs_chance_t share = { exact || never <= 0.99 ? never : 1, 0.99, 1, exact,
                              figures[NEVER].error };
        g_string_append_printf(text, "%s %s of such couples can never throw it",
                               isfinite(sure) ? ", though" : ":", hs_chance_text(share).text);
    }
    hs_answer_say(answer, "%s.", text->str);
}

static void
describe_unlike_couples(hs_estimate_t share, hs_answer_t *answer)
{
    hs_record_tries(answer, share, NULL);
    hs_json_estimate(answer->data, "never", (hs_estimate_t){ NAN, NAN });
    hs_json_bool(answer->data, "needed_exact", false);
    hs_answer_say(answer, "That is an average over such couples. Each can differ in what it passes "
                          "on for the eyes, so the foals that it takes are not worked out.");
}

/* `share` is the rule's among the living foals of all such couples. */
static void
describe_foals_needed(const hs_mating_t *mating, const hs_rule_t *rule, double share,
                      hs_answer_t *answer)
{
    bool varies =
        share > 0 && share < 1 && (mating->parents[0].hidden || mating->parents[1].hidden);
    if (varies && hs_odds_overwritten(mating->foals, rule) != 0) {
        describe_unlike_couples((hs_estimate_t){ share, 0 }, answer);
        return;
    }
    if (!varies) {
        hs_describe_tries(answer, (hs_estimate_t){ share, 0 }, "It takes", "living foal");
        hs_json_estimate(answer->data, "never",
                         (hs_estimate_t){ isnan(share) ? NAN : share == 0, 0 });
        hs_json_bool(answer->data, "needed_exact", true);
        return;
    }
    hs_estimate_t figures[NUM_FIGURES];
    bool exact = estimate_figures(mating, rule, figures);
    hs_record_tries(answer, (hs_estimate_t){ share, 0 }, figures);
    hs_json_estimate(answer->data, "never", figures[NEVER]);
    hs_json_bool(answer->data, "needed_exact", exact);
    say_foals_needed(figures, exact, answer);
}

static char *
average_text(const hs_cross_question_t *self, const hs_mating_t *mating)
{
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(self->want->rule, reads);
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->genes, g);
        if (reads[g] && (hs_parent_hides(&mating->parents[0], gene) ||
                         hs_parent_hides(&mating->parents[1], gene))) {
            return g_strdup_printf(", on average over such parents from %s", self->pool->name);
        }
    }
    return g_strdup("");
}

static char *
plain_genes_text(const hs_cross_question_t *self, double share, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) keys =
        share == 0 ? hs_unnamed_genes_needed(self) : hs_unnamed_genes(self, self->want->rule);
    if (keys == NULL || keys->len == 0 || share > 0) {
        return g_strdup(keys == NULL || keys->len > 0 ? ", if the unnamed genes are plain" : "");
    }
    hs_node_t *list = hs_json_list(answer->data, "needs_unnamed");
    for (size_t i = 0; i < keys->len; i++) {
        hs_json_text(list, NULL, keys->pdata[i]);
    }
    g_autofree char *genes = hs_answer_few_text(answer, keys, HS_MOST_UNNAMED_LISTED);
    bool one = keys->len == 1;
    return g_strdup_printf(", but only because %s %s taken as plain where not named. Name %s for "
                           "both parents, or add --pool",
                           genes, one ? "is" : "are", one ? "it" : "them");
}

static void
say_headline(const hs_cross_question_t *self, const hs_mating_t *mating, double share,
             const char *doubt, hs_answer_t *answer)
{
    g_autofree char *caveat = doubt != NULL && self->want->judges_whole_horse
                                  ? g_strdup_printf("Cannot tell: %s. Leaving that aside, ", doubt)
                                  : g_strdup("");
    if (self->pool == NULL && hs_describe_by_parents(self, share, caveat, answer)) {
        return;
    }
    g_autofree char *condition =
        self->pool != NULL ? average_text(self, mating) : plain_genes_text(self, share, answer);
    hs_answer_say(answer, "%s%s the living foals, %s %s%s.", caveat, *caveat ? "of" : "Of",
                  hs_share_text(share).text, self->want->words, condition);
}

static void
describe_simulated(const hs_cross_question_t *self, const hs_mating_t *mating, const char *doubt,
                   hs_answer_t *answer)
{
    enum { FOALS = 200000 };
    g_autofree hs_foal_sample_t *sample = hs_sample_foals(mating, self->want->rule, FOALS);
    hs_chance_t chance = hs_counted_chance(sample->wanted, sample->foals);
    hs_record_chance(answer->data, chance);
    hs_answer_heading(answer, "The foal that you want");
    if (doubt != NULL && self->want->judges_whole_horse) {
        hs_answer_say(answer, "Cannot tell: %s. This leaves that aside.", doubt);
    }
    hs_answer_say(answer, "Of the living foals, %s %s%s.%s", hs_chance_text(chance).text,
                  self->want->words, self->pool == NULL ? ", if the unnamed genes are plain" : "",
                  hs_few_seen_text(sample->wanted, "simulated foal").text);
    hs_answer_say(answer,
                  "Coat genes overwrite these eyes, so it was simulated. The true share is %s, "
                  "with 99.9%% confidence.",
                  hs_interval_text(chance).text);
    describe_unlike_couples(hs_chance_estimate(chance), answer);
    hs_describe_selector(answer, "want", self->want);
}

bool
hs_describe_want(const hs_cross_question_t *self, const hs_mating_t *mating, const char *doubt,
                 hs_answer_t *answer, GError **error)
{
    hs_chance_t chance = hs_odds_chance(mating->foals, self->want->rule, NULL);
    bool overwritten = hs_odds_overwritten(mating->foals, self->want->rule) != 0;
    if (!chance.exact && !overwritten) {
        return hs_fail(error, "--want ties too many genes together to work out. Ask about fewer.");
    }
    hs_json_bool(answer->data, "exact", chance.exact);
    if (!chance.exact) {
        describe_simulated(self, mating, doubt, answer);
        return true;
    }
    hs_json_estimate(answer->data, "probability", hs_chance_estimate(chance));
    hs_answer_heading(answer, "The foal that you want");
    if (isnan(chance.probability)) {
        hs_answer_say(answer, "No foal of this couple lives.");
    } else {
        say_headline(self, mating, chance.probability, doubt, answer);
    }
    describe_foals_needed(mating, self->want->rule, chance.probability, answer);
    hs_describe_selector(answer, "want", self->want);
    return true;
}
