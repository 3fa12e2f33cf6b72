#include "analysis/plan/plan.h"

#include "analysis/odds/odds.h"
#include "analysis/plan/remedy.h"
#include "core/catalogue/eyes.h"
#include "core/text/words.h"

typedef struct {
    const hs_wish_t *wish;
    hs_stock_t stock;
    hs_answer_t *answer;
} teller_t;

static void
put_count(hs_node_t *map, const char *key, uint32_t count)
{
    hs_json_number(map, key, count > 0 ? (double) count : NAN);
}

static void
put_way(hs_node_t *map, const hs_husbandry_t *way)
{
    bool tried = way->probe.trials > 0;
    put_count(map, "herd", way->size);
    put_count(map, "stallions", way->stallions);
    hs_json_number(map, "chance", tried ? way->probe.chance : NAN);
    hs_json_number(map, "low", tried ? way->probe.bounds.low : NAN);
    hs_json_number(map, "high", tried ? way->probe.bounds.high : NAN);
    hs_json_count(map, "replicates", way->probe.trials);
}

/* A lower bound is never rounded up. */
static hs_phrase_t
low_text(const hs_probe_t *probe)
{
    double steps = probe->bounds.low > 0.99 ? 1e4 : 1e3;
    hs_phrase_t phrase;
    g_snprintf(phrase.text, sizeof phrase.text, "%g%%",
               floor(probe->bounds.low * steps) * 100 / steps);
    return phrase;
}

static char *
stud_text(const hs_husbandry_t *way)
{
    uint32_t mares = way->size - way->stallions;
    return g_strdup_printf("%s stallion%s and %s mare%s", hs_count_text(way->stallions).text,
                           hs_plural(way->stallions), hs_count_text(mares).text, hs_plural(mares));
}

static void
say_evidence(const teller_t *self, const hs_probe_t *probe)
{
    hs_answer_say(
        self->answer,
        "Of %s such herds, %s kept it. Allowing for luck, the true chance is at least %s.",
        hs_count_text(probe->trials).text, hs_percent_text(probe->chance).text,
        low_text(probe).text);
}

static void
say_shortfall(const teller_t *self, const hs_husbandry_t *way)
{
    const hs_probe_t *probe = &way->probe;
    g_autofree char *stud = stud_text(way);
    bool close = probe->bounds.high >= self->wish->chance;
    hs_answer_say(self->answer, "%s Even with %s, %s of %s herds kept it%s.",
                  close                   ? "It is too close to call."
                  : self->wish->herd == 0 ? "No herd within the limit will do."
                                          : "No number of stallions will do.",
                  stud, probe->chance > 0 ? hs_percent_text(probe->chance).text : "none",
                  hs_count_text(probe->trials).text, close ? ", which luck could explain" : "");
    if (self->wish->herd == 0) {
        hs_answer_say(self->answer, "Give --herd N to see what would do for a herd of your size, "
                                    "or raise --max-herd.");
    }
}

/* As `herd.genes` takes it. */
static char *
table_text(const hs_gene_t *gene, const GArray *rows, hs_node_t *data)
{
    hs_node_t *table = hs_json_map(data, "pairs");
    GString *text = g_string_new("");
    for (size_t i = 0; i < rows->len; i++) {
        hs_row_t row = g_array_index(rows, hs_row_t, i);
        g_autofree char *pair = hs_gene_pair_text(gene, row.pair);
        g_string_append_printf(text, "%s%s: %g", i > 0 ? ", " : "", pair, row.share);
        hs_json_number(table, pair, row.share);
    }
    return g_string_free(text, false);
}

static char *
copies_text(const teller_t *self, const hs_husbandry_t *way, hs_node_t *data)
{
    enum { MOST_ROWS_SHOWN = 6 };
    g_auto(hs_stock_t) richer = hs_stock_with(&self->stock, way->rows);
    g_autofree char *table = table_text(richer.gene, way->rows, data);
    hs_json_number(data, "frequency", hs_stock_frequency(&richer));
    return g_strdup_printf("Start with more of it: %s of the founders' copies, so that %s of them "
                           "carry it (%s).",
                           hs_percent_text(hs_stock_frequency(&richer)).text,
                           hs_percent_text(hs_stock_carriers(&richer)).text,
                           way->rows->len <= MOST_ROWS_SHOWN ? table : "--json gives the weights");
}

static char *
fresh_text(const teller_t *self, const hs_husbandry_t *way, hs_node_t *data)
{
    hs_json_count(data, "horses", way->fresh);
    g_autofree char *kind = NULL;
    if (way->rows != NULL) {
        kind = hs_gene_pair_text(self->stock.gene, g_array_index(way->rows, hs_row_t, 0).pair);
        hs_json_text(data, "pair", kind);
    }
    return g_strdup_printf(
        "Bring in %s %s %s%s%s as %s in every generation.", hs_count_text(way->fresh).text,
        kind != NULL ? kind : "fresh", way->fresh_mares ? "mare" : "horse", hs_plural(way->fresh),
        kind != NULL ? "" : " from the same pool", way->fresh == 1 ? "a parent" : "parents");
}

static bool
tell_alternatives(const teller_t *self, GError **error)
{
    static const char *const keys[] = { "starting_frequency", "fresh_stock", "fresh_carriers" };
    bool any = false;
    for (hs_remedy_t remedy = HS_MORE_COPIES; remedy <= HS_FRESH_CARRIERS; remedy++) {
        g_auto(hs_husbandry_t) way = { 0 };
        if (!hs_find_remedy(self->wish, &self->stock, remedy, &way, error)) {
            return false;
        }
        if (!way.probe.met) {
            hs_json_text(self->answer->data, keys[remedy - HS_MORE_COPIES], NULL);
            continue;
        }
        if (!any) {
            g_autofree char *stud = stud_text(&way);
            hs_answer_say(self->answer, "With %s, this would do instead:", stud);
        }
        hs_node_t *data = hs_json_map(self->answer->data, keys[remedy - HS_MORE_COPIES]);
        put_way(data, &way);
        g_autofree char *text =
            (remedy == HS_MORE_COPIES ? copies_text : fresh_text)(self, &way, data);
        hs_answer_item(self->answer, "%s%c%s The chance is then at least %s.", any ? "Or " : "",
                       any ? g_ascii_tolower(text[0]) : text[0], text + 1,
                       low_text(&way.probe).text);
        any = true;
    }
    if (!any) {
        hs_answer_say(self->answer, "Neither more carriers among the founders nor fresh stock for "
                                    "half of the parents would do at this size.");
    }
    return true;
}

static void
tell_question(const teller_t *self)
{
    const hs_wish_t *wish = self->wish;
    const char *allele = wish->gene->alleles[wish->allele];
    hs_answer_heading(
        self->answer, "%s: keeping %s at %s for %s generation%s, with a chance of %g%%",
        wish->pool->name, allele, wish->gene->name, hs_count_text(wish->generations).text,
        hs_plural(wish->generations), 100 * wish->chance);
    g_autofree char *label = g_strdup_printf("%s:%s", wish->gene->key, allele);
    hs_node_t *data = self->answer->data;
    hs_json_text(data, "allele", label);
    hs_json_count(data, "generations", wish->generations);
    hs_json_number(data, "wanted", wish->chance);
    hs_json_number(data, "confidence", 1 - HS_SEARCH_RISK);
    hs_json_number(data, "frequency", hs_stock_frequency(&self->stock));
    hs_json_count(data, "seed", wish->seed);
}

static void
tell_way(const teller_t *self, const hs_husbandry_t *way)
{
    const hs_wish_t *wish = self->wish;
    const char *allele = wish->gene->alleles[wish->allele];
    put_way(self->answer->data, way->probe.met ? way : &(hs_husbandry_t){ .size = wish->herd });
    if (way->probe.trials == 0) {
        hs_answer_say(self->answer,
                      "No founder of this pool has %s, so no herd of them keeps it.%s", allele,
                      wish->herd == 0 ? " Give --herd N to see how much of it to add." : "");
        return;
    }
    if (way->probe.met) {
        g_autofree char *stud = stud_text(way);
        hs_answer_say(self->answer,
                      wish->herd == 0 ? "Keep a herd of at least %s: %s."
                                      : "A herd of %s can do with %s.",
                      hs_count_text(way->size).text, stud);
        say_evidence(self, &way->probe);
    } else {
        put_way(hs_json_map(self->answer->data, "best"), way);
        say_shortfall(self, way);
    }
    hs_answer_say(self->answer,
                  "Among the founders, %s carry %s. To keep it is to have at least one copy left, "
                  "shown or not, when nobody selects for it.",
                  hs_share_text(hs_stock_carriers(&self->stock)).text, allele);
}

/* Before the genes that overwrite eyes are left out. */
static bool
check_allele(const hs_wish_t *wish, GError **error)
{
    const hs_gene_t *gene = wish->gene;
    if (gene == wish->catalogue->sex || hs_gene_is_placeholder(gene, wish->allele)) {
        return hs_fail(error, "%s:%s only marks a horse's sex. Name an allele such as agouti:A.",
                       gene->key, gene->alleles[wish->allele]);
    }
    g_autoptr(hs_odds_t) odds = hs_odds_new(wish->catalogue, wish->pool, 0);
    g_autoptr(hs_rule_t) rule = hs_rule_has(gene, wish->allele);
    return hs_eyes_allow(wish->catalogue, hs_odds_eye_overwriter(odds), rule, error);
}

bool
hs_plan(const hs_wish_t *wish, hs_answer_t *answer, GError **error)
{
    if (!check_allele(wish, error)) {
        return false;
    }
    g_auto(hs_stock_t) stock = hs_stock_new(wish->catalogue, wish->pool, wish->gene, wish->allele);
    g_auto(hs_husbandry_t) way = { 0 };
    if (!hs_find_remedy(wish, &stock, wish->herd == 0 ? HS_MORE_HORSES : HS_MORE_STALLIONS, &way,
                        error)) {
        return false;
    }
    teller_t self = { wish, stock, answer };
    tell_question(&self);
    tell_way(&self, &way);
    return wish->herd == 0 || way.probe.met || tell_alternatives(&self, error);
}
