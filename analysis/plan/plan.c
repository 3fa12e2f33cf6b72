#include "analysis/plan/plan.h"

#include "analysis/odds/odds.h"
#include "analysis/plan/remedy.h"
#include "core/catalogue/eyes.h"
#include "core/text/share.h"

typedef struct {
    const hs_plan_request_t *request;
    hs_allele_pool_t stock;
    hs_answer_t *answer;
} teller_t;

static void
put_count(hs_node_t *map, const char *key, uint32_t count)
{
    hs_json_number(map, key, count > 0 ? (double) count : NAN);
}

static void
put_way(hs_node_t *map, const hs_candidate_t *way)
{
    bool tried = way->probe.trials > 0;
    put_count(map, "herd", way->size);
    put_count(map, "stallions", way->stallions);
    hs_json_number(map, "chance", tried ? way->probe.chance : NAN);
    hs_json_number(map, "low", tried ? way->probe.bounds.low : NAN);
    hs_json_number(map, "high", tried ? way->probe.bounds.high : NAN);
    hs_json_count(map, "replicates", way->probe.trials);
}

static char *
stud_text(const hs_candidate_t *way)
{
    uint32_t mares = way->size - way->stallions;
    return g_strdup_printf("%s stallion%s and %s mare%s", hs_count_text(way->stallions).text,
                           hs_plural(way->stallions), hs_count_text(mares).text, hs_plural(mares));
}

static void
say_evidence(const teller_t *self, const hs_search_result_t *probe)
{
    hs_answer_say(
        self->answer,
        "Of %s such herds, %s kept it. Allowing for luck, the true chance is at least %s.",
        hs_count_text(probe->trials).text, hs_share_text(probe->chance).text,
        hs_lower_bound_text(probe->bounds.low).text);
}

static void
say_shortfall(const teller_t *self, const hs_candidate_t *way)
{
    const hs_search_result_t *probe = &way->probe;
    g_autofree char *stud = stud_text(way);
    bool close = probe->bounds.high >= self->request->chance;
    hs_answer_say(self->answer, "%s Even with %s, %s of %s herds kept it%s.",
                  close                      ? "It is too close to call."
                  : self->request->herd == 0 ? "No herd within the limit will do."
                                             : "No number of stallions will do.",
                  stud, hs_share_text(probe->chance).text, hs_count_text(probe->trials).text,
                  close ? ", which luck could explain" : "");
    if (self->request->herd == 0) {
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
        hs_pair_share_t row = g_array_index(rows, hs_pair_share_t, i);
        g_autofree char *pair = hs_gene_pair_text(gene, row.pair);
        g_string_append_printf(text, "%s%s: %g", i > 0 ? ", " : "", pair, row.share);
        hs_json_number(table, pair, row.share);
    }
    return g_string_free(text, false);
}

static char *
copies_text(const teller_t *self, const hs_candidate_t *way, hs_node_t *data)
{
    enum { MOST_ROWS_SHOWN = 6 };
    g_auto(hs_allele_pool_t) richer = hs_allele_pool_with(&self->stock, way->rows);
    g_autofree char *table = table_text(richer.gene, way->rows, data);
    hs_json_number(data, "frequency", hs_allele_pool_frequency(&richer));
    return g_strdup_printf("Start with more of it: %s of the founders' copies, so that %s of them "
                           "carry it (%s).",
                           hs_percent_text(hs_allele_pool_frequency(&richer)).text,
                           hs_percent_text(hs_allele_pool_carriers(&richer)).text,
                           way->rows->len <= MOST_ROWS_SHOWN ? table : "--json gives the weights");
}

static char *
fresh_text(const teller_t *self, const hs_candidate_t *way, hs_node_t *data)
{
    hs_json_count(data, "horses", way->fresh);
    g_autofree char *kind = NULL;
    if (way->rows != NULL) {
        kind =
            hs_gene_pair_text(self->stock.gene, g_array_index(way->rows, hs_pair_share_t, 0).pair);
        hs_json_text(data, "pair", kind);
    }
    return g_strdup_printf(
        "Bring in %s %s %s%s%s as %s in every generation.", hs_count_text(way->fresh).text,
        kind != NULL ? kind : "fresh", way->fresh_mares ? "mare" : "horse", hs_plural(way->fresh),
        kind != NULL ? "" : " from the same pool", way->fresh == 1 ? "a parent" : "parents");
}

static bool
describe_alternatives(const teller_t *self, GError **error)
{
    static const char *const keys[] = { "starting_frequency", "fresh_stock", "fresh_carriers" };
    bool any = false;
    for (hs_remedy_t remedy = HS_MORE_COPIES; remedy <= HS_FRESH_CARRIERS; remedy++) {
        g_auto(hs_candidate_t) way = { 0 };
        if (!hs_find_remedy(self->request, &self->stock, remedy, &way, error)) {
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
                       hs_lower_bound_text(way.probe.bounds.low).text);
        any = true;
    }
    if (!any) {
        hs_answer_say(self->answer, "Neither more carriers among the founders nor fresh stock for "
                                    "half of the parents would do at this size.");
    }
    return true;
}

static void
describe_question(const teller_t *self)
{
    const hs_plan_request_t *request = self->request;
    const char *allele = request->gene->alleles[request->allele];
    hs_answer_heading(
        self->answer, "%s: keeping %s at %s for %s generation%s, with a chance of %g%%",
        request->pool->name, allele, request->gene->name, hs_count_text(request->generations).text,
        hs_plural(request->generations), 100 * request->chance);
    g_autofree char *label = g_strdup_printf("%s:%s", request->gene->key, allele);
    hs_node_t *data = self->answer->data;
    hs_json_text(data, "allele", label);
    hs_json_count(data, "generations", request->generations);
    hs_json_number(data, "wanted", request->chance);
    hs_json_number(data, "confidence", 1 - HS_SEARCH_RISK);
    hs_json_number(data, "frequency", hs_allele_pool_frequency(&self->stock));
    hs_json_count(data, "seed", request->seed);
}

static void
describe_way(const teller_t *self, const hs_candidate_t *way)
{
    const hs_plan_request_t *request = self->request;
    const char *allele = request->gene->alleles[request->allele];
    put_way(self->answer->data, way->probe.met ? way : &(hs_candidate_t){ .size = request->herd });
    if (way->probe.trials == 0) {
        hs_answer_say(self->answer,
                      "No founder of this pool has %s, so no herd of them keeps it.%s", allele,
                      request->herd == 0 ? " Give --herd N to see how much of it to add." : "");
        return;
    }
    if (way->probe.met) {
        g_autofree char *stud = stud_text(way);
        hs_answer_say(self->answer,
                      request->herd == 0 ? "Keep a herd of at least %s: %s."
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
                  hs_share_text(hs_allele_pool_carriers(&self->stock)).text, allele);
}

/* Before the genes that overwrite eyes are left out. */
static bool
check_allele(const hs_plan_request_t *request, GError **error)
{
    const hs_gene_t *gene = request->gene;
    if (gene == request->catalogue->sex || hs_gene_is_placeholder(gene, request->allele)) {
        return hs_fail(error, "%s:%s only marks a horse's sex. Name an allele such as agouti:A.",
                       gene->key, gene->alleles[request->allele]);
    }
    g_autoptr(hs_odds_t) odds = hs_odds_new(request->catalogue, request->pool, 0);
    g_autoptr(hs_rule_t) rule = hs_rule_has(gene, request->allele);
    return hs_eyes_allow(request->catalogue, hs_odds_eye_overwriter(odds), rule, error);
}

bool
hs_plan_herd(const hs_plan_request_t *request, hs_answer_t *answer, GError **error)
{
    if (!check_allele(request, error)) {
        return false;
    }
    g_auto(hs_allele_pool_t) stock =
        hs_allele_pool_new(request->catalogue, request->pool, request->gene, request->allele);
    g_auto(hs_candidate_t) way = { 0 };
    if (!hs_find_remedy(request, &stock, request->herd == 0 ? HS_MORE_HORSES : HS_MORE_STALLIONS,
                        &way, error)) {
        return false;
    }
    teller_t self = { request, stock, answer };
    describe_question(&self);
    describe_way(&self, &way);
    return request->herd == 0 || way.probe.met || describe_alternatives(&self, error);
}
