#include "analysis/cross/breeds.h"

#include "analysis/cross/hidden.h"
#include "analysis/cross/hybrids.h"
#include "analysis/lost_foals.h"
#include "analysis/odds/wording.h"
#include "core/horse/phenotype.h"

#include <math.h>

typedef enum { FIRST, SECOND, F1, NUM_STOCKS } stock_t;

typedef struct {
    const char *id, *name;
    stock_t parents[2];
} kind_t;

/* Only an X-linked gene makes those after the usual four differ from them. */
enum { NUM_USUAL = 4, NUM_KINDS = 7 };
static const kind_t KINDS[NUM_KINDS] = {
    { "f1", "F1", { FIRST, SECOND } },
    { "f2", "F2", { F1, F1 } },
    { "backcross_to_dam", "Backcross", { F1, FIRST } },
    { "backcross_to_sire", "Backcross", { F1, SECOND } },
    { "reciprocal_f1", "Reversed F1", { SECOND, FIRST } },
    { "reciprocal_backcross_to_dam", "Reversed backcross", { FIRST, F1 } },
    { "reciprocal_backcross_to_sire", "Reversed backcross", { SECOND, F1 } },
};

typedef struct {
    const hs_catalogue_t *catalogue;
    hs_pool_t *const *breeds;
    const hs_selector_t *want;
    char *names[2];
    hs_pool_t *ungrouped[2]; /* NULL where the breed is followed whole */
    hs_stock_t stocks[NUM_STOCKS];
} crossing_t;

static void
crossing_clear(crossing_t *self)
{
    for (stock_t stock = 0; stock < NUM_STOCKS; stock++) {
        hs_stock_clear(&self->stocks[stock]);
    }
    for (stock_t b = FIRST; b <= SECOND; b++) {
        hs_pool_free(self->ungrouped[b]);
        g_free(self->names[b]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(crossing_t, crossing_clear)

/* The F2 has the fourth power of a breed's components, so few grouped loci can be followed. */
enum { MOST_GROUPED_LOCI = 2 };

static bool
breed_stocks(crossing_t *self)
{
    bool kept[HS_MAX_GENES] = { false };
    hs_rule_genes(self->want != NULL ? self->want->rule : NULL, kept);
    g_autofree hs_lumped_locus_t *loci = hs_hybrid_loci(self->catalogue, self->breeds);
    for (stock_t b = FIRST; b <= SECOND; b++) {
        self->ungrouped[b] =
            hs_pool_ungrouped(self->breeds[b], self->catalogue, kept, MOST_GROUPED_LOCI);
        if (!hs_stock_of_breed(&self->stocks[b], self->catalogue,
                               self->ungrouped[b] != NULL ? self->ungrouped[b] : self->breeds[b],
                               loci)) {
            return false;
        }
    }
    return hs_stock_of_foals(&self->stocks[F1], &self->stocks[FIRST], &self->stocks[SECOND]);
}

/* The keys of those that either breed has an allele of. */
static GPtrArray *
x_linked_genes(const crossing_t *self)
{
    GPtrArray *keys = g_ptr_array_new();
    const hs_mixture_t *eggs = self->stocks[FIRST].gametes.of[0];
    HS_FOR_EACH_OF (const hs_lumped_locus_t, locus, eggs->loci, eggs->num_loci) {
        /* One of its classes stands for a stallion's missing copy. */
        if (locus->gene->sex_linked && locus->gene->kind != HS_KIND_SEX && locus->num_classes > 2) {
            g_ptr_array_add(keys, locus->gene->key);
        }
    }
    return keys;
}

static const char *
stock_name(const crossing_t *self, stock_t stock)
{
    return stock == F1 ? "F1" : self->names[stock];
}

static hs_chance_t
describe_want(const crossing_t *self, const kind_t *kind, hs_odds_t *foals, hs_answer_t *answer)
{
    const hs_rule_t *rule = self->want->rule;
    hs_chance_t chance = hs_odds_chance(foals, rule, NULL);
    double seen = 0;
    if (!chance.exact) {
        chance = hs_hybrid_sampled_chance(self->catalogue, &self->stocks[kind->parents[0]],
                                          &self->stocks[kind->parents[1]], rule, &seen);
    }
    hs_record_chance(answer->data, chance);
    double by_sex[2] = { NAN, NAN };
    for (int colt = 0; colt < 2 && chance.exact; colt++) {
        g_autoptr(hs_rule_t) sex =
            hs_rule_is(self->catalogue->sex, hs_gene_default_pair(self->catalogue->sex, colt));
        by_sex[colt] = hs_odds_chance(foals, rule, sex).probability;
    }
    hs_json_number(answer->data, "among_fillies", by_sex[0]);
    hs_json_number(answer->data, "among_colts", by_sex[1]);
    hs_phrase_t split = hs_phrase(": %s of the fillies and %s of the colts",
                                  hs_percent_text(by_sex[0]).text, hs_percent_text(by_sex[1]).text);
    hs_answer_say(answer, "Of the living foals, %s %s%s.%s%s", hs_chance_text(chance).text,
                  self->want->words, fabs(by_sex[0] - by_sex[1]) > 1e-12 ? split.text : "",
                  chance.exact ? "" : " That was simulated.", hs_few_seen_text(seen, "foal").text);
    return chance;
}

/* Returns the share of the foals conceived that are lost. */
static double
describe_losses(const crossing_t *self, const kind_t *kind, hs_odds_t *foals, hs_answer_t *answer)
{
    hs_losses_t losses;
    hs_odds_losses(foals, &losses);
    losses.not_conceived = 1 - self->stocks[kind->parents[0]].conceives[0] *
                                   self->stocks[kind->parents[1]].conceives[1];
    g_auto(hs_lost_foals_t) lost = hs_lost_foals_expected(self->catalogue, &losses);
    g_autofree char *text = hs_lost_foals_text(&lost, "the foals conceived are");
    if (!losses.exact) {
        lost.at_conception = lost.at_birth = NAN;
    } else if (text != NULL) {
        hs_answer_say(answer, "%s", text);
    }
    hs_describe_failed_matings(&lost, answer);
    hs_lost_foals_add_data(&lost, answer->data);
    return lost.at_conception + lost.at_birth;
}

/* Adds a row to the table that `overview` ends with, and returns the rest. */
static hs_answer_t *
describe_kind(const crossing_t *self, const kind_t *kind, hs_sheet_t *picture,
              hs_answer_t *overview)
{
    const char *dams = stock_name(self, kind->parents[0]),
               *sires = stock_name(self, kind->parents[1]);
    g_autofree char *title =
        g_strdup_printf("%s: %s mares to %s stallions", kind->name, dams, sires);
    hs_answer_t *answer = hs_answer_new();
    answer->in_full = overview->in_full;
    hs_answer_heading(answer, "%s", title);
    hs_json_text(answer->data, "dams", dams);
    hs_json_text(answer->data, "sires", sires);
    hs_json_estimate(answer->data, "probability", (hs_estimate_t){ NAN, NAN });
    hs_json_list(answer->data, "coats");
    g_autoptr(hs_odds_t) foals = hs_hybrid_odds(self->catalogue, &self->stocks[kind->parents[0]],
                                                &self->stocks[kind->parents[1]]);
    hs_phrase_t wanted = hs_phrase("no foals"), colour = wanted, lost = wanted;
    if (foals == NULL || hs_odds_dies_out(foals)) {
        hs_answer_say(answer, foals == NULL ? "No F1 foal lives to breed." : "No foal lives.");
    } else {
        wanted =
            self->want != NULL ? hs_chance_text(describe_want(self, kind, foals, answer)) : wanted;
        if (picture != NULL) {
            hs_sheet_start_group(picture, "%s", title);
        }
        bool ranked = !isnan(hs_describe_coats(foals, picture, answer->data, answer));
        colour = hs_describe_foal_colours(foals, ranked ? NULL : picture, answer->data, answer);
    }
    if (foals != NULL) {
        double share = describe_losses(self, kind, foals, answer);
        lost = isnan(share) ? hs_phrase("cannot tell") : hs_percent_text(share);
    }
    hs_answer_row(overview, HS_NAMES(kind->name, dams, sires));
    hs_answer_more_cells(overview,
                         HS_NAMES(self->want != NULL ? wanted.text : colour.text, lost.text));
    return answer;
}

static void
describe_doubt(const crossing_t *self, hs_answer_t *answer)
{
    g_autoptr(hs_pool_t) both = hs_pool_mix(self->breeds, (double[]){ 1, 1 }, 2);
    g_autoptr(GPtrArray) keys = hs_unknown_genes(self->catalogue, both);
    hs_node_t *list = hs_json_list(answer->data, "unknown_genes");
    HS_FOR_EACH_POINTER (const char, key, keys) {
        hs_json_text(list, NULL, key);
    }
    g_autofree char *doubt = hs_unknown_genes_text(keys);
    if (doubt != NULL) {
        hs_answer_say(answer, "Cannot tell: %s. All that follows leaves that aside.", doubt);
    }
}

static void
describe_assumptions(const crossing_t *self, const GPtrArray *x_linked, hs_answer_t *answer)
{
    hs_answer_say(
        answer,
        "Each share is an average over many unrelated couples, so one couple's foals may differ.");
    g_autofree char *keys = hs_few_text(x_linked, x_linked->len);
    if (x_linked->len > 0) {
        hs_answer_say(answer,
                      "It matters which breed is the mare, as %s is on the X chromosome. For the "
                      "foals of the reversed F1, name the breeds the other way round.",
                      keys);
    }
    bool ungrouped = self->ungrouped[0] != NULL || self->ungrouped[1] != NULL;
    hs_json_bool(answer->data, "groups_followed", !ungrouped);
    if (ungrouped) {
        hs_answer_say(answer, "The count groups are too large to follow whole, so their genes are "
                              "drawn each by itself, but for any in --want. Shares that hang on "
                              "those are close, not exact.");
    }
    if (self->want != NULL) {
        hs_describe_selector(answer, "want", self->want);
    }
}

bool
hs_cross_breeds(const hs_catalogue_t *catalogue, hs_pool_t *const breeds[2],
                const hs_selector_t *want, hs_sheet_t *picture, hs_progress_t *progress,
                hs_answer_t *answer, GError **error)
{
    g_auto(crossing_t) self = { catalogue, breeds, .want = want };
    /* Two versions of one breed have the same name. */
    bool alike = g_str_equal(breeds[0]->name, breeds[1]->name);
    self.names[FIRST] = g_strconcat(breeds[0]->name, alike ? " (first)" : "", NULL);
    self.names[SECOND] = g_strconcat(breeds[1]->name, alike ? " (second)" : "", NULL);
    if (!breed_stocks(&self)) {
        return hs_fail(error,
                       "%s and %s tie too many genes together to work out. Ask about fewer "
                       "genes, or cross them in a scenario with 'herdsim run'.",
                       self.names[0], self.names[1]);
    }
    describe_doubt(&self, answer);
    hs_answer_say(answer, "The F1 are the foals of founders of %s and %s.%s%s%s", self.names[0],
                  self.names[1], want != NULL ? " You want foals that " : "",
                  want != NULL ? want->words : "", want != NULL ? "." : "");
    hs_answer_table(answer, HS_NAMES("Cross", "Mares", "Stallions"));
    hs_answer_more_cells(answer,
                         HS_NAMES(want != NULL ? "Wanted, of living foals" : "Likeliest colour",
                                  "Lost, of foals conceived"));
    g_autoptr(GPtrArray) x_linked = x_linked_genes(&self);
    g_autoptr(hs_answer_t) details = hs_answer_new();
    hs_node_t *crosses = hs_json_map(answer->data, "crosses");
    size_t num_kinds = x_linked->len > 0 ? NUM_KINDS : NUM_USUAL;
    for (size_t k = 0; k < num_kinds; k++) {
        g_autoptr(hs_answer_t) own = describe_kind(&self, &KINDS[k], picture, answer);
        hs_answer_append(details, own);
        hs_json_add(crosses, KINDS[k].id, hs_node_copy(own->data));
        hs_progress_add(progress, 1 / (double) num_kinds);
    }
    describe_assumptions(&self, x_linked, answer);
    hs_answer_append(answer, details);
    return true;
}
