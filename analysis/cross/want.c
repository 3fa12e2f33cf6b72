#include "analysis/cross/want.h"

#include "analysis/cross/tries.h"
#include "analysis/cross/unnamed.h"
#include "analysis/odds/wording.h"
#include "core/catalogue/eyes.h"

#include <math.h>

enum { MOST_GENES_LISTED = 6 };

static void
say_cases(const hs_cross_question_t *self, const hs_cases_t *cases, double share,
          const char *caveat, hs_answer_t *answer)
{
    g_autofree char *genes = hs_few_text(cases->keys, MOST_GENES_LISTED);
    bool one = cases->keys->len == 1;
    const char *whose = cases->genes[0]->len == 0   ? " for the sire"
                        : cases->genes[1]->len == 0 ? " for the dam"
                                                    : "";
    hs_answer_say(answer,
                  "%s%s depends on %s, which %s not given%s: from %s of the "
                  "living foals %s, if the other unnamed genes are plain.",
                  caveat, *caveat ? "it" : "It", genes, one ? "was" : "were", whose,
                  hs_span_text(cases->least, " to ", cases->most).text, self->want->words);
    hs_cases_describe(cases, answer);
    hs_answer_say(answer, "The rest of this answer takes %s as plain, which gives %s.",
                  one ? "it" : "them", hs_share_text(share).text);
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
        share == 0 ? hs_genes_in_the_way(self) : hs_unnamed_genes(self, self->want->rule);
    if (keys == NULL || keys->len == 0 || share > 0) {
        return g_strdup(keys == NULL || keys->len > 0 ? ", if the unnamed genes are plain" : "");
    }
    hs_node_t *list = hs_json_list(answer->data, "needs_unnamed");
    for (size_t i = 0; i < keys->len; i++) {
        hs_json_text(list, NULL, keys->pdata[i]);
    }
    g_autofree char *genes = hs_few_text(keys, MOST_GENES_LISTED);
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
    if (self->pool == NULL) {
        g_auto(hs_cases_t) cases = { 0 };
        hs_cases_init(&cases, self);
        if (cases.keys->len > 0) {
            say_cases(self, &cases, share, caveat, answer);
            return;
        }
    }
    g_autofree char *condition =
        self->pool != NULL ? average_text(self, mating) : plain_genes_text(self, share, answer);
    hs_answer_say(answer, "%s%s the living foals, %s %s%s.", caveat, *caveat ? "of" : "Of",
                  hs_share_text(share).text, self->want->words, condition);
}

bool
hs_describe_want(const hs_cross_question_t *self, const hs_mating_t *mating, const char *doubt,
                 hs_answer_t *answer, GError **error)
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
    hs_answer_heading(answer, "The foal that you want");
    if (isnan(chance.probability)) {
        hs_answer_say(answer, "No foal of this couple lives.");
    } else {
        say_headline(self, mating, chance.probability, doubt, answer);
    }
    hs_describe_foals_needed(mating, self->want->rule, chance.probability, answer);
    hs_describe_selector(answer, "want", self->want);
    return true;
}
