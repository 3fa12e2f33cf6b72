#include "analysis/cross/cross.h"

#include "analysis/behaviour.h"
#include "analysis/cross/genes.h"
#include "analysis/cross/hidden.h"
#include "analysis/cross/unnamed.h"
#include "analysis/cross/want.h"
#include "analysis/lost_foals.h"
#include "analysis/odds/wording.h"
#include "core/catalogue/gene_words.h"
#include "core/catalogue/rule_parts.h"
#include "core/game/game.h"
#include "core/horse/phenotype.h"
#include "core/pool/pool_load.h"

#include <math.h>

enum { MOST_SPLICES_TOLD = 500 };

static void
describe_hidden(const hs_mixture_t *hidden, size_t l, hs_node_t *map, hs_answer_t *answer)
{
    const hs_lumped_locus_t *locus = &hidden->loci[l];
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t pair = 0; pair < hs_lumped_num_pairs(locus); pair++) {
        double share = hs_mixture_marginal(hidden, l, pair);
        if (share > 0) {
            g_autofree char *name =
                hs_gene_pair_text(locus->gene, hs_lumped_example(locus, (hs_pair_t) pair));
            hs_json_number(map, name, share);
            g_string_append_printf(text, "%s%s %s", text->len ? ", " : "", name,
                                   hs_percent_text(share).text);
        }
    }
    g_autofree char *gene = hs_gene_label(locus->gene);
    hs_answer_item(answer, "%s: %s.", gene, text->str);
}

/* Whether only the parent's look tells of the gene, and it is always written or cannot be plain. */
static bool
shown_by_look(const hs_cross_question_t *self, const hs_mating_t *mating, bool sire,
              const hs_gene_t *gene)
{
    const hs_rule_t *look = self->parents[sire].horse->look;
    if (look == NULL || !hs_parent_hides(&mating->parents[sire], gene)) {
        return false;
    }
    g_autoptr(hs_rule_t) plain =
        hs_rule_and(hs_rule_is(gene, hs_gene_default_pair(gene, sire)), hs_rule_ref(look));
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(look, reads);
    if (!reads[gene->index] || hs_gene_always_written(gene)) {
        return hs_gene_always_written(gene);
    }
    plain = hs_rule_simplify(plain);
    return plain->kind == HS_RULE_FALSE;
}

static void
describe_parent(const hs_cross_question_t *self, const hs_mating_t *mating, bool sire,
                hs_answer_t *answer)
{
    const hs_description_t *horse = self->parents[sire].horse;
    g_autofree char *text = hs_description_text(horse, self->catalogue);
    hs_node_t *entry = hs_json_map(answer->data, hs_parent_names[sire]);
    hs_json_text(entry, "read_as", text);
    hs_node_t *hides = hs_json_map(entry, "hides");
    const hs_mixture_t *hidden = mating->parents[sire].hidden;
    g_autoptr(hs_answer_t) pairs = hs_answer_new(), unsaid = hs_answer_new();
    bool looked_at[HS_MAX_GENES] = { false };
    hs_rule_genes(horse->look, looked_at);
    for (size_t l = 0; hidden && l < hidden->num_loci; l++) {
        const hs_gene_t *gene = hidden->loci[l].gene;
        bool told = hs_genotype_hides(&horse->genotype, gene, sire) ||
                    shown_by_look(self, mating, sire, gene);
        if (told || (looked_at[gene->index] && hs_parent_hides(&mating->parents[sire], gene))) {
            describe_hidden(hidden, l, hs_json_map(hides, gene->key), told ? pairs : unsaid);
        }
    }
    g_autofree char *source =
        pairs->parts->len > 0
            ? g_strdup_printf(" Such founders of %s have these pairs:", self->pool->name)
            : g_strdup("");
    hs_answer_say(answer, "The %s was read as: %s.%s", hs_parent_names[sire], text, source);
    hs_answer_append(answer, pairs);
}

static void
describe_parents(const hs_cross_question_t *self, const hs_mating_t *mating, bool ungrouped,
                 hs_answer_t *answer)
{
    const hs_genotype_t *dam = &self->parents[0].horse->genotype,
                        *sire = &self->parents[1].horse->genotype;
    hs_answer_heading(answer, "The parents");
    describe_parent(self, mating, false, answer);
    describe_parent(self, mating, true, answer);
    if (self->pool == NULL || (dam->whole && sire->whole)) {
        hs_answer_say(answer, "A gene that is not named counts as plain.");
    } else if (dam->whole || sire->whole) {
        hs_answer_say(answer,
                      "The %s's code is a whole horse. The %s's unnamed genes come from %s.",
                      hs_parent_names[sire->whole], hs_parent_names[dam->whole], self->pool->name);
    } else if (self->parents[0].otherwise_plain || self->parents[1].otherwise_plain) {
        bool plain = self->parents[1].otherwise_plain;
        hs_answer_say(
            answer,
            "The %s's unnamed genes come from %s. The %s's count as plain, unless you add --pool.",
            hs_parent_names[!plain], self->pool->name, hs_parent_names[plain]);
    } else {
        hs_answer_say(answer,
                      "A gene that is not named comes from %s, and the shares are averages "
                      "over all such parents.",
                      self->pool->name);
    }
    if (self->parents[0].horse->look != NULL || self->parents[1].horse->look != NULL) {
        hs_answer_say(answer,
                      "A look names all that is seen: a marking that it leaves out is taken "
                      "not to show, unless it is next to invisible on that coat.");
    }
    for (int parent = 0; self->pool != NULL && parent < 2; parent++) {
        const hs_gene_t *mismatch = mating->parents[parent].mismatch;
        if (mismatch != NULL) {
            hs_answer_say(answer,
                          "No founder of %s is like the %s at %s, so its unnamed genes are those "
                          "of a founder that fits the rest. If it is of "
                          "another breed, or a cross, they may well be otherwise.",
                          self->pool->name, hs_parent_names[parent], mismatch->key);
        }
    }
    if (self->pool != NULL && ((dam->short_form && !self->parents[0].otherwise_plain) ||
                               (sire->short_form && !self->parents[1].otherwise_plain))) {
        hs_answer_say(answer, "A short form that the game wrote names every gene that is not "
                              "plain: for that, leave out --pool.");
    }
    if (ungrouped) {
        hs_answer_say(answer,
                      "Its count groups are too large to follow whole, so their unnamed "
                      "genes are drawn each by itself. Shares that hang on those are close, "
                      "not exact.");
    }
    if (mating->foals->colts != 0.5) {
        hs_answer_say(answer, "The sire's carrot also picks the sex, so every foal is a %s.",
                      mating->foals->colts == 1 ? "colt" : "filly");
    }
}

static void
describe_losses(const hs_cross_question_t *self, const hs_mating_t *mating, const char *doubt,
                hs_answer_t *answer)
{
    hs_losses_t losses;
    hs_odds_losses(mating->foals, &losses);
    losses.not_conceived = mating->conceives < 1 - 1e-12 ? 1 - mating->conceives : 0;
    enum { MOST_ROWS = 8 };
    g_auto(hs_lost_foals_t) lost = hs_lost_foals_expected(self->catalogue, &losses);
    g_autofree char *text = hs_lost_foals_text(&lost, "the foals conceived are");
    hs_answer_heading(answer, "Foals lost");
    hs_describe_failed_matings(&lost, answer);
    if (hs_odds_dies_out(mating->foals)) {
        hs_answer_say(answer, "Every foal is lost.");
    } else if (!losses.exact) {
        hs_answer_say(answer, "Too many genes are tied together to work out the losses.");
        lost.at_conception = lost.at_birth = NAN;
    } else if (text != NULL) {
        hs_answer_say(answer, "%s%s", doubt != NULL ? HS_BY_KNOWN_GENES : "", text);
    } else if (hs_game_health(self->catalogue) != HS_HEALTH_FULL) {
        hs_answer_say(answer, "No foal is lost.");
    } else {
        hs_answer_say(answer, "No foal gets a lethal pair%s.",
                      doubt != NULL ? " of a gene that herdsim knows" : "");
    }
    hs_describe_loss_causes(&lost, NULL, answer->in_full ? SIZE_MAX : MOST_ROWS, answer);
    hs_json_number(answer->data, "not_conceived", lost.not_conceived);
    hs_json_number(answer->data, "lost_at_conception", lost.at_conception);
    hs_json_number(answer->data, "lost_at_birth", lost.at_birth);
    hs_json_add(answer->data, "lost_by_gene",
                hs_node_copy(hs_lost_foals_add_data(&lost, answer->data)));
}

static void
qualify_coats(const hs_cross_question_t *self, const char *doubt, hs_answer_t *answer)
{
    if (doubt != NULL) {
        hs_answer_say(answer, "Cannot tell: %s. These leave that aside.", doubt);
    }
    g_autoptr(GPtrArray) keys = hs_unnamed_genes(self, NULL);
    if (self->pool != NULL || keys->len == 0) {
        return;
    }
    g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < keys->len; i++) {
        const hs_gene_t *gene = hs_catalogue_find(self->catalogue, keys->pdata[i]);
        g_autofree char *pair = hs_gene_pair_text(gene, hs_gene_default_pair(gene, false));
        g_ptr_array_add(pairs, g_strdup_printf("%s is %s", gene->key, pair));
    }
    g_autofree char *text = hs_few_text(pairs, pairs->len);
    hs_answer_say(answer, "These take it that %s, where not given.", text);
}

static void
describe_coats(const hs_cross_question_t *self, const hs_mating_t *mating, const char *doubt,
               hs_answer_t *answer)
{
    hs_answer_heading(answer, "The likeliest coats");
    qualify_coats(self, doubt, answer);
    hs_json_list(answer->data, "coats");
    if (self->picture != NULL) {
        hs_sheet_start_group(self->picture, "The likeliest foals, as shares of those that live");
    }
    /* Every two breeds make a kind of couple, and every magical gene a look: too many to rank. */
    bool too_many = self->pool != NULL && hs_pool_is_world(self->pool->id);
    double others =
        too_many ? NAN : hs_describe_coats(mating->foals, self->picture, answer->data, answer);
    if (answer->in_full || isnan(others) || (self->pool != NULL && others > 0.5)) {
        hs_describe_foal_colours(mating->foals, isnan(others) ? self->picture : NULL, answer->data,
                                 answer);
    }
}

/* The chance that the parent has an outcome that follows from its own gene's pair. */
static double
parent_share(const hs_parent_t *parent, const hs_gene_t *gene, const hs_outcome_t *outcome)
{
    const hs_mixture_t *hidden = parent->hidden;
    for (size_t l = 0; hidden != NULL && l < hidden->num_loci; l++) {
        const hs_lumped_locus_t *locus = &hidden->loci[l];
        if (locus->gene == gene && hs_parent_hides(parent, gene)) {
            double share = 0;
            for (size_t pair = 0; pair < hs_lumped_num_pairs(locus); pair++) {
                if (hs_rule_has_pair(outcome->rule, hs_lumped_example(locus, (hs_pair_t) pair))) {
                    share += hs_mixture_marginal(hidden, l, pair);
                }
            }
            return share;
        }
    }
    return hs_rule_holds(outcome->rule, &parent->horse);
}

static void
describe_behaviour(const hs_cross_question_t *self, const hs_mating_t *mating, const bool *given,
                   hs_answer_t *answer)
{
    /* Any two wild horses have dozens of rare habits, which say nothing of this couple. */
    bool told = answer->in_full || self->pool == NULL || !self->pool->wild;
    g_autoptr(GArray) behaviours = hs_behaviours_new();
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->code_order) {
        bool held = hs_foals_hold(mating->foals, gene);
        for (int sire = 0; sire < 2; sire++) { /* a carrot may take a parent's pair away */
            held |= !hs_pair_is_default(gene, mating->parents[sire].horse.pairs[gene->index]);
        }
        for (size_t i = 0; held && i < gene->num_outcomes; i++) {
            const hs_outcome_t *outcome = &gene->outcomes[i];
            if (hs_is_behaviour(gene, outcome)) {
                told |= given[gene->index];
                double before = (parent_share(&mating->parents[0], gene, outcome) +
                                 parent_share(&mating->parents[1], gene, outcome)) /
                                2;
                hs_behaviours_add(
                    behaviours, gene, outcome, (hs_estimate_t){ before, 0 },
                    hs_chance_estimate(hs_odds_chance(mating->foals, outcome->rule, NULL)));
            }
        }
    }
    g_autofree char *text =
        hs_behaviours_text(behaviours, "the two parents to their foals", answer->data);
    if (text != NULL && told) {
        hs_answer_say(answer, "%s%s", text,
                      !answer->in_full && strstr(text, " more.") != NULL ? " --all lists them."
                                                                         : "");
    }
    if (answer->in_full) {
        hs_describe_behaviours(behaviours, answer);
    }
}

/* Records the genes that a foal may get and herdsim does not know. NULL if there are none. */
static char *
find_doubt(const hs_cross_question_t *self, const hs_mating_t *mating, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->genes, g);
        if (hs_gene_is_unknown(gene) &&
            hs_odds_allele_share(mating->foals, gene, gene->default_allele).probability < 1) {
            g_ptr_array_add(keys, gene->key);
        }
    }
    for (int sire = 0; sire < 2; sire++) {
        const char *key = self->parents[sire].horse->genotype.unknown_gene;
        if (*key != '\0' && !g_ptr_array_find_with_equal_func(keys, key, g_str_equal, NULL)) {
            g_ptr_array_add(keys, (void *) key);
        }
    }
    hs_node_t *list = hs_json_list(answer->data, "unknown_genes");
    for (size_t i = 0; i < keys->len; i++) {
        hs_json_text(list, NULL, keys->pdata[i]);
    }
    return hs_unknown_genes_text(keys);
}

/* Marks the genes that a parent names or is fed, and those that are always written. */
static void
mark_given_genes(const hs_cross_question_t *self, bool *given)
{
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        given[g] = self->parents[0].horse->genotype.named[g] ||
                   self->parents[1].horse->genotype.named[g] ||
                   hs_gene_always_written(hs_gene_at(self->catalogue->genes, g));
    }
    for (int sire = 0; sire < 2; sire++) {
        const GPtrArray *splices = self->parents[sire].carrots->splices;
        for (size_t c = 0; c < splices->len; c++) {
            const GArray *draws = splices->pdata[c];
            given[g_array_index(draws, hs_splice_t, 0).gene->index] |= draws->len == 1;
        }
    }
}

/* What decides the genes that are not given; NULL if they are plain. */
static const char *
source_of_the_rest(const hs_cross_question_t *self)
{
    bool spliced = false;
    for (int sire = 0; sire < 2; sire++) {
        HS_FOR_EACH_POINTER (const GArray, draws, self->parents[sire].carrots->splices) {
            spliced |= draws->len > MOST_SPLICES_TOLD;
        }
    }
    return self->pool != NULL ? "The pool" : spliced ? "The gene splice" : NULL;
}

/* NULL if the pool can be followed as it is. */
static hs_pool_t *
ungroup_pool(const hs_cross_question_t *self)
{
    if (self->pool == NULL ||
        (self->parents[0].horse->genotype.whole && self->parents[1].horse->genotype.whole)) {
        return NULL;
    }
    bool kept[HS_MAX_GENES] = { false };
    mark_given_genes(self, kept);
    if (self->want != NULL) {
        hs_rule_genes(self->want->rule, kept);
    }
    return hs_pool_ungrouped(self->pool, self->catalogue, kept, HS_MOST_GROUPED_LOCI);
}

bool
hs_cross_answer(const hs_cross_question_t *self, hs_answer_t *answer, GPtrArray *findings,
                GError **error)
{
    g_autoptr(hs_pool_t) ungrouped = ungroup_pool(self);
    g_auto(hs_mating_t) mating = { 0 };
    if (!hs_mating_init(&mating, self->catalogue, self->parents,
                        ungrouped != NULL ? ungrouped : self->pool, findings, error)) {
        return false;
    }
    hs_json_number(answer->data, "probability", NAN);
    hs_json_number(answer->data, "colts", mating.foals->colts);
    g_autofree char *doubt = find_doubt(self, &mating, answer);
    if (self->want && !hs_describe_want(self, &mating, doubt, answer, error)) {
        return false;
    }
    if (!hs_odds_dies_out(mating.foals)) {
        bool given[HS_MAX_GENES];
        mark_given_genes(self, given);
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->genes) {
            given[gene->index] |= shown_by_look(self, &mating, false, gene) ||
                                  shown_by_look(self, &mating, true, gene);
        }
        describe_coats(self, &mating, doubt, answer);
        describe_behaviour(self, &mating, given, answer);
        hs_describe_foal_genes(&mating, given, source_of_the_rest(self), answer);
    }
    describe_losses(self, &mating, doubt, answer);
    describe_parents(self, &mating, ungrouped != NULL, answer);
    return true;
}
