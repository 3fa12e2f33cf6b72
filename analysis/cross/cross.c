#include "analysis/cross/cross.h"

#include "analysis/cross/coats.h"
#include "analysis/cross/genes.h"
#include "analysis/odds/telling.h"
#include "core/catalogue/eyes.h"

#include <math.h>

enum { NUM_COATS = 8 };

static void
tell_hidden(const hs_cross_t *self, const hs_mixture_t *hidden, size_t l, hs_node_t *map,
            hs_answer_t *answer)
{
    const hs_site_t *locus = &hidden->loci[l];
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t pair = 0; pair < hs_site_num_pairs(locus); pair++) {
        double share = 0;
        for (size_t p = 0; p < hidden->parts->len; p++) {
            const double *part = hs_mixture_part(hidden, p);
            share += part[0] * part[hidden->offsets[l] + pair];
        }
        if (share > 0) {
            g_autofree char *name =
                hs_gene_pair_text(locus->gene, hs_site_example(locus, (hs_pair_t) pair));
            hs_json_number(map, name, share);
            g_string_append_printf(text, "%s%s %s", text->len ? ", " : "", name,
                                   hs_percent_text(share).text);
        }
    }
    hs_answer_item(answer, "At %s, such a founder of %s is %s.", locus->gene->key, self->pool->name,
                   text->str);
}

static void
tell_parent(const hs_cross_t *self, const hs_union_t *mating, bool sire, hs_answer_t *answer)
{
    const hs_reading_t *reading = self->parents[sire].reading;
    g_autofree char *text = hs_reading_text(reading, self->catalogue);
    hs_answer_say(answer, "The %s was read as: %s.", hs_parent_names[sire], text);
    hs_node_t *entry = hs_json_map(answer->data, hs_parent_names[sire]);
    hs_json_text(entry, "read_as", text);
    hs_node_t *hides = hs_json_map(entry, "hides");
    const hs_mixture_t *hidden = mating->hidden[sire];
    for (size_t l = 0; hidden && l < hidden->num_loci; l++) {
        if (hs_parent_hides(reading, hidden->loci[l].gene, sire)) {
            tell_hidden(self, hidden, l, hs_json_map(hides, hidden->loci[l].gene->key), answer);
        }
    }
}

static bool
tell_want(const hs_cross_t *self, const hs_union_t *mating, hs_answer_t *answer, GError **error)
{
    if (!hs_eyes_allow(self->catalogue, hs_odds_eye_overwriter(mating->foals), self->want->rule,
                       error)) {
        return false;
    }
    hs_chance_t chance = hs_odds_chance(mating->foals, self->want->rule, NULL);
    if (!chance.exact) {
        return hs_fail(error, "--want ties too many genes together to work out. Ask about fewer.");
    }
    hs_json_number(answer->data, "probability", chance.probability);
    if (!isnan(chance.probability)) {
        hs_answer_heading(answer, "The foal that you want");
        hs_answer_say(answer, "Of the living foals, %s %s.", hs_odds_text(chance.probability).text,
                      self->want->words);
    }
    hs_tell_tries(answer, chance.probability, "It takes", "living foal");
    if (chance.probability > 0 && (mating->hidden[0] || mating->hidden[1])) {
        hs_answer_say(answer,
                      "That is over all such parents. These two hide one pair each, the same for "
                      "every foal, so they may do better, or never throw it at all.");
    }
    hs_tell_selector(answer, "want", self->want);
    return true;
}

static void
tell_losses(const hs_cross_t *self, const hs_union_t *mating, hs_answer_t *answer)
{
    hs_losses_t losses;
    hs_odds_losses(mating->foals, &losses);
    losses.not_conceived = mating->conceives < 1 - 1e-12 ? 1 - mating->conceives : 0;
    double lost = losses.at_conception + losses.at_birth;
    hs_answer_heading(answer, "Foals lost");
    if (losses.not_conceived > 0) {
        hs_answer_say(answer, "Subfertility stops %s of the matings that would otherwise take.",
                      hs_percent_text(losses.not_conceived).text);
    }
    if (hs_odds_dies_out(mating->foals)) {
        hs_answer_say(answer, "Every foal is lost.");
    } else if (lost > 0) {
        hs_answer_say(answer, "Lethal pairs take %s of the foals conceived.",
                      hs_odds_text(lost).text);
    } else {
        hs_answer_say(answer, "No foal gets a lethal pair.");
    }
    hs_tell_losses(answer, self->catalogue, &losses, true);
}

static bool
ate_gene_splice(const hs_parent_t *parent)
{
    const GPtrArray *splices = parent->carrots->splices;
    return splices->len > 0 && ((const GArray *) splices->pdata[0])->len > 1;
}

static void
tell_coats(const hs_cross_t *self, const hs_union_t *mating, hs_answer_t *answer)
{
    bool spliced = (ate_gene_splice(&self->parents[0]) || ate_gene_splice(&self->parents[1])) &&
                   !mating->hidden[0] && !mating->hidden[1];
    g_autoptr(GArray) coats = hs_likeliest_coats(mating->foals, NUM_COATS, spliced);
    hs_node_t *list = hs_json_list(answer->data, "coats");
    hs_answer_heading(answer, "The likeliest coats");
    if (coats->len == 0) {
        hs_answer_say(answer, "Too many genes are tied together to rank whole coats.");
        return;
    }
    hs_answer_table(answer, HS_NAMES("Coat", "Living foals"));
    double others = 1;
    for (size_t i = 0; i < coats->len; i++) {
        const hs_likely_coat_t *coat = &g_array_index(coats, hs_likely_coat_t, i);
        hs_node_t *entry = hs_json_map(list, NULL);
        hs_json_text(entry, "coat", coat->text);
        hs_json_number(entry, "probability", coat->share);
        hs_answer_row(answer, HS_NAMES(coat->text, hs_share_text(coat->share).text));
        others -= coat->share;
    }
    if (others > 1e-9) {
        hs_answer_row(answer, HS_NAMES("all others", hs_percent_text(others).text));
    }
}

bool
hs_cross_answer(const hs_cross_t *self, hs_answer_t *answer, GPtrArray *findings, GError **error)
{
    g_auto(hs_union_t) mating = { 0 };
    if (!hs_union_init(&mating, self->catalogue, self->parents, self->pool, findings, error)) {
        return false;
    }
    tell_parent(self, &mating, false, answer);
    tell_parent(self, &mating, true, answer);
    hs_answer_say(answer, "A gene that is not named counts as plain.");
    hs_json_number(answer->data, "probability", NAN);
    hs_json_number(answer->data, "colts", mating.foals->colts);
    if (mating.foals->colts != 0.5) {
        hs_answer_say(answer, "The sire's carrot also picks the sex, so every foal is a %s.",
                      mating.foals->colts == 1 ? "colt" : "filly");
    }
    if (self->want && !tell_want(self, &mating, answer, error)) {
        return false;
    }
    if (!hs_odds_dies_out(mating.foals)) {
        tell_coats(self, &mating, answer);
        hs_tell_foal_genes(mating.foals, answer);
    }
    tell_losses(self, &mating, answer);
    return true;
}
