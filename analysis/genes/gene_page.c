/* One gene's page, or that of `base` or `colour`. */
#include "analysis/genes/gene_pages.h"

#include "analysis/odds/odds.h"
#include "core/catalogue/gene_patterns.h"
#include "core/catalogue/rule_search.h"
#include "core/text/share.h"

#include <math.h>

/* A table of more rows than MANY_ROWS is put more briefly. */
enum { MAX_PAIRS_LISTED = 4, MANY_ROWS = 36 };

#define WILD_MEANS                                                                                 \
    "In the game, these wild rates are those of Feral Mixed horses only: breeds bring their own "  \
    "pools."

typedef struct {
    const hs_gene_t *gene;
    hs_odds_t *odds;
    hs_answer_t *answer;
    hs_node_t *data;
    GArray *pairs; /* hs_pair_t, in declared order */
} page_t;

static hs_rule_t *
with_pair(const page_t *self, hs_pair_t pair, const hs_rule_t *rule)
{
    return rule->gene == self->gene && !hs_rule_has_pair(rule, pair)
               ? hs_rule_constant(false)
               : hs_rule_and(hs_rule_is(self->gene, pair), hs_rule_ref(rule));
}

/* Names the pairs for which the rule can hold, and lists them all in `entry`. */
static char *
pairs_text(const page_t *self, const hs_rule_t *rule, hs_node_t *entry)
{
    hs_node_t *list = hs_json_list(entry, "pairs");
    size_t most = self->gene->num_outcomes > MANY_ROWS ? 1 : MAX_PAIRS_LISTED;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < self->pairs->len; i++) {
        hs_pair_t pair = g_array_index(self->pairs, hs_pair_t, i);
        g_autoptr(hs_rule_t) both = with_pair(self, pair, rule);
        if (hs_rule_can_hold(both, NULL)) {
            g_autofree char *name = hs_gene_pair_text(self->gene, pair);
            hs_json_text(list, NULL, name);
            if (hs_node_size(list) <= most) {
                g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", name);
            }
        }
    }
    if (hs_node_size(list) > most) {
        g_string_append_printf(text, " and %zu more", hs_node_size(list) - most);
    }
    return g_string_free(text, false);
}

static hs_node_t *
json_outcome(hs_node_t *list, const hs_outcome_t *outcome, double share)
{
    hs_node_t *entry = hs_json_map(list, NULL);
    hs_json_text(entry, "id", outcome->id);
    hs_json_text(entry, "name", outcome->name);
    hs_json_bool(entry, "shows", outcome->shows);
    hs_json_number(entry, "share", share);
    return entry;
}

static const char *
shows_text(const hs_gene_t *gene, const hs_outcome_t *outcome)
{
    return outcome->masks           ? "masks"
           : !outcome->shows        ? "no"
           : gene->part_of != NULL  ? "on the part"
           : outcome->needs != NULL ? "on some"
                                    : "yes";
}

static void
add_outcomes(page_t *self)
{
    hs_answer_heading(self->answer, "What it can come out as");
    hs_answer_table(self->answer, HS_NAMES("Outcome", "Name", "Shows", "Pairs", "Wild"));
    hs_node_t *list = hs_json_list(self->data, "outcomes");
    for (size_t i = 0; i < self->gene->num_outcomes; i++) {
        const hs_outcome_t *outcome = &self->gene->outcomes[i];
        double share = hs_odds_chance(self->odds, outcome->rule, NULL).probability;
        g_autofree char *pairs =
            pairs_text(self, outcome->rule, json_outcome(list, outcome, share));
        hs_answer_row(self->answer,
                      HS_NAMES(outcome->id, outcome->name, shows_text(self->gene, outcome), pairs,
                               hs_percent_text(share).text));
    }
    g_autoptr(hs_rule_t) shows = hs_rule_shows(self->gene);
    double showing = hs_odds_chance(self->odds, shows, NULL).probability;
    hs_json_number(self->data, "share_showing", showing);
    hs_answer_heading(self->answer, "Finding one");
    hs_answer_say(self->answer, "It shows in %s of wild founders. " WILD_MEANS,
                  hs_share_text(hs_summed_share(showing)).text);
}

typedef struct {
    hs_pair_t pair;
    const hs_outcome_t *outcome;
    double share;
} wild_row_t;

static GArray *
list_wild_rows(const page_t *self)
{
    GArray *rows = g_array_new(false, false, sizeof(wild_row_t));
    hs_node_t *list = hs_json_list(self->data, "founders");
    HS_FOR_EACH (const hs_pair_t, pair, self->pairs) {
        for (size_t i = 0; i < self->gene->num_outcomes; i++) {
            wild_row_t row = { *pair, &self->gene->outcomes[i], 0 };
            g_autoptr(hs_rule_t) both = with_pair(self, *pair, row.outcome->rule);
            row.share = both->kind != HS_RULE_FALSE
                            ? hs_odds_chance(self->odds, both, NULL).probability
                            : 0;
            if (row.share > 0) {
                g_autofree char *text = hs_gene_pair_text(self->gene, *pair);
                hs_node_t *entry = hs_json_map(list, NULL);
                hs_json_text(entry, "pair", text);
                hs_json_text(entry, "outcome", row.outcome->id);
                hs_json_number(entry, "share", row.share);
                g_array_append_val(rows, row);
            }
        }
    }
    return rows;
}

/* In a long table, pairs that are equally common share a row. */
static void
add_wild_table(page_t *self)
{
    g_autoptr(GArray) rows = list_wild_rows(self);
    bool brief = rows->len > MANY_ROWS;
    hs_answer_table(self->answer,
                    HS_NAMES("Wild pair", "Shows as", brief ? "How often, each" : "How often"));
    HS_FOR_EACH (const wild_row_t, listed, rows) {
        const wild_row_t row = *listed;
        const char *name = row.outcome->name;
        g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func(g_free);
        HS_FOR_EACH (wild_row_t, other, rows) {
            if (row.share > 0 &&
                (other == listed || (brief && fabs(other->share - row.share) < 1e-9 * row.share))) {
                g_ptr_array_add(pairs, hs_gene_pair_text(self->gene, other->pair));
                name = other->outcome == row.outcome ? name : "(see above)";
                other->share = 0;
            }
        }
        if (pairs->len > 0) {
            g_autofree char *text = hs_few_text(pairs, 2);
            /* One more decimal, so that a table's own numbers (0.114%) come back as written. */
            hs_phrase_t often = hs_phrase("%s%s", hs_finer_percent_text(row.share, 1).text,
                                          hs_one_in_suffix(row.share).text);
            hs_answer_row(self->answer, HS_NAMES(text, name, often.text));
        }
    }
}

/* Empty for a pair that does nothing to the horse but give its outcome. */
static char *
effects_text(const hs_pair_effects_t *effects)
{
    GString *text = g_string_new(NULL);
    if (effects->fate != HS_LIVES) {
        g_string_append(text, effects->fate == HS_DIES_AT_BIRTH ? ", dies at birth"
                                                                : ", lost at conception");
    }
    if (effects->condition != NULL) {
        g_string_append_printf(text, ", %s", effects->condition);
    }
    for (int stat = 0; stat < HS_NUM_STATS; stat++) {
        double factor = effects->magic[stat] * (stat == HS_SIZE ? effects->size_factor : 1);
        if (effects->adds[stat] != 0) {
            g_string_append_printf(text, ", %s %+g", hs_stat_names[stat], effects->adds[stat]);
        }
        if (factor != 1) {
            g_string_append_printf(text, ", %s x%g", hs_stat_names[stat], factor);
        }
    }
    if (effects->conception != 1) {
        g_string_append_printf(text, ", chance of a foal x%g", effects->conception);
    }
    if (effects->twins > 0) {
        g_string_append_printf(text, ", twins in %s of pregnancies",
                               hs_percent_text(effects->twins).text);
    }
    return g_string_free(g_string_erase(text, 0, text->len > 0 ? 2 : 0), false);
}

/* One item for each distinct effect, with the pairs that have it. */
static void
add_effects(page_t *self)
{
    size_t num_pairs = self->gene->num_pairs;
    g_auto(GStrv) texts = g_new0(char *, num_pairs + 1);
    g_autofree bool *alike = g_new(bool, num_pairs);
    for (size_t pair = 0; pair < num_pairs; pair++) {
        texts[pair] = effects_text(&self->gene->effects[pair]);
    }
    hs_node_t *list = hs_json_list(self->data, "effects");
    for (size_t pair = 0; pair < num_pairs; pair++) {
        if (texts[pair][0] == '\0') {
            continue;
        }
        if (hs_node_size(list) == 0) {
            hs_answer_heading(self->answer, "Health and body");
        }
        g_autofree char *effect = g_strdup(texts[pair]);
        for (size_t other = 0; other < num_pairs; other++) {
            alike[other] = strcmp(texts[other], effect) == 0;
            if (alike[other]) {
                texts[other][0] = '\0';
            }
        }
        hs_node_t *entry = hs_json_map(list, NULL);
        g_autoptr(hs_rule_t) rule = hs_rule_pairs(self->gene, alike);
        g_autofree char *pairs = pairs_text(self, rule, entry);
        hs_json_text(entry, "effect", effect);
        hs_answer_item(self->answer, "%s: %s.", pairs, effect);
    }
}

static char *
value_text(const hs_value_spec_t *value)
{
    if (value->kind == HS_VALUE_SEED) {
        return g_strdup("a random seed");
    }
    if (value->kind == HS_VALUE_NORMAL) {
        return g_strdup_printf("about %g, give or take %g, and at least %g", value->mean,
                               value->deviation, value->floor);
    }
    return g_strdup_printf("%s%g to %g%s",
                           value->kind == HS_VALUE_CATEGORY ? "a whole number, " : "", value->low,
                           value->high, value->per_leg ? ", for each leg" : "");
}

static void
add_values(page_t *self)
{
    hs_node_t *map = hs_json_map(self->data, "values");
    if (self->gene->num_values > 0) {
        hs_answer_heading(self->answer, "What each copy carries and passes on");
        hs_answer_table(self->answer, HS_NAMES("Value", "In founders"));
    }
    for (size_t i = 0; i < self->gene->num_values; i++) {
        const hs_value_spec_t *value = &self->gene->values[i];
        g_autofree char *range = value_text(value);
        g_autofree char *text = g_strconcat(
            range, value->starts_colour ? ", from one bright colour with the next two" : "", NULL);
        hs_answer_row(self->answer, HS_NAMES(value->name, text));
        hs_json_text(map, value->name, text);
    }
}

static void
add_summary(const hs_catalogue_t *catalogue, const hs_gene_t *gene, hs_answer_t *answer)
{
    hs_answer_heading(answer, "%s", gene->name);
    if (gene->about != NULL) {
        hs_answer_say(answer, "%s", gene->about);
    }
    if (gene->caveat != NULL) {
        hs_answer_say(answer, "%s", gene->caveat);
    }
    if (gene->absent) {
        hs_answer_say(answer, "Your game does not have this gene.");
    }
    g_autofree char *key = hs_gene_full_key(gene);
    g_autofree char *alleles = g_strjoinv(" ", gene->alleles);
    hs_answer_item(answer, "Key: %s", key);
    hs_answer_item(answer, "Order: %s, priority %d, family %s", hs_phase_names[gene->phase],
                   gene->priority, hs_gene_family(gene));
    hs_answer_item(answer, "Alleles: %s (default %s)", alleles,
                   gene->alleles[gene->default_allele]);
    hs_answer_item(answer, "Gene carrot: %s%s", gene->has_carrot ? "yes" : "none",
                   gene->never_spliced ? "; a gene splice never picks it" : "");
    bool asks = false;
    for (size_t a = 0; a < catalogue->eyes->num_askers; a++) {
        asks |= catalogue->eyes->askers[a].gene == gene;
    }
    if (asks) {
        hs_answer_item(answer,
                       "It can overwrite a horse's eye genes, which its foals then inherit");
    }
    if (gene->part_of != NULL) {
        hs_answer_item(answer, "It is seen only where %s shows", gene->part_of->key);
    }
    bool reads[HS_MAX_GENES] = { false };
    for (size_t i = 0; i < gene->num_outcomes; i++) {
        hs_rule_genes(gene->outcomes[i].rule, reads);
    }
    for (size_t i = 0; i < catalogue->genes->len; i++) {
        if (reads[i] && i != gene->index) {
            hs_answer_item(answer, "Its outcome also depends on %s",
                           hs_gene_at(catalogue->genes, i)->key);
        }
    }
}

static void
gene_page(const hs_catalogue_t *catalogue, const hs_gene_t *gene, hs_answer_t *answer)
{
    g_autoptr(hs_pool_t) wild = hs_pool_wild(catalogue);
    if (gene->kind == HS_KIND_EYE) { /* the wild pool leaves its table out, and overwrites it */
        hs_pool_free(wild);
        wild = hs_pool_plain();
        hs_pool_set_table(wild, gene, gene->founders);
    }
    g_autoptr(hs_odds_t) odds = hs_odds_new(catalogue, wild, 0);
    g_autoptr(hs_rule_t) any = hs_rule_constant(true);
    g_autoptr(GArray) pairs = hs_gene_pairs_of(gene, any);
    page_t page = { gene, odds, answer, hs_json_gene(hs_json_list(answer->data, "genes"), gene),
                    pairs };
    add_summary(catalogue, gene, answer);
    add_outcomes(&page);
    add_wild_table(&page);
    if (gene->kind == HS_KIND_EYE) {
        hs_answer_say(answer,
                      "These are the rates before other genes, such as cream, overwrite the eyes.");
    }
    add_effects(&page);
    add_values(&page);
}

static void
class_page(const hs_catalogue_t *catalogue, const hs_classification_t *classification,
           hs_answer_t *answer)
{
    g_autoptr(hs_pool_t) wild = hs_pool_wild(catalogue);
    g_autoptr(hs_odds_t) odds = hs_odds_new(catalogue, wild, 0);
    hs_answer_heading(answer, "%s", classification->name);
    hs_answer_say(answer, "%s", classification->about);
    hs_answer_say(answer, "Select one with '%s is NAME'. " WILD_MEANS, classification->key);
    hs_answer_table(answer, HS_NAMES("Name", "Wild"));
    hs_json_list(answer->data, "genes");
    hs_json_text(answer->data, "class", classification->key);
    hs_node_t *list = hs_json_list(answer->data, "outcomes");
    for (size_t i = 0; i < classification->num_outcomes; i++) {
        const hs_outcome_t *outcome = &classification->outcomes[i];
        double share = hs_odds_chance(odds, outcome->rule, NULL).probability;
        hs_answer_row(answer, HS_NAMES(outcome->id, hs_share_text(share).text));
        json_outcome(list, outcome, share);
    }
}

bool
hs_genes_page(const hs_catalogue_t *catalogue, const char *key, hs_answer_t *answer, GError **error)
{
    if (g_str_equal(key, "look")) {
        hs_genes_looks(catalogue, answer);
        return true;
    }
    const hs_classification_t *classification = hs_catalogue_class(catalogue, key);
    if (classification != NULL) {
        class_page(catalogue, classification, answer);
        return true;
    }
    const hs_gene_t *gene = hs_catalogue_require(catalogue, key, error);
    if (gene != NULL) {
        gene_page(catalogue, gene, answer);
    }
    return gene != NULL;
}
