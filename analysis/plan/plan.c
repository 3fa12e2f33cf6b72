#include "analysis/plan/plan.h"

#include "analysis/odds/odds.h"
#include "analysis/odds/pool_tables.h"
#include "analysis/plan/intervention.h"

static void
put_count(hs_node_t *map, const char *key, uint32_t count)
{
    hs_json_number(map, key, count > 0 ? (double) count : NAN);
}

/* Of the herds that were bred, none or all is a plain fact. */
static hs_phrase_t
kept_text(const hs_search_result_t *test)
{
    double chance = test->chance.value;
    if (test->method.weighted && chance > 1 - HS_LEAST_RISK && test->chance.error > 0) {
        return (hs_phrase_t){ "nearly 100%" };
    }
    return test->method.weighted || (chance > 0 && chance < 1) ? hs_about_share_text(test->chance)
                                                               : hs_percent_text(chance);
}

/* Weighted herds stand for all herds, rather than for their own number. */
static hs_phrase_t
herds_text(const hs_search_result_t *test)
{
    return test->method.weighted ? (hs_phrase_t){ "all" } : hs_count_text(test->trials);
}

static const char *
verb_text(const hs_search_result_t *test)
{
    return test->method.weighted ? "would keep" : "kept";
}

static void
put_candidate(hs_node_t *map, const hs_candidate_t *candidate)
{
    bool tried = candidate->test.trials > 0;
    put_count(map, "herd", candidate->size);
    put_count(map, "stallions", candidate->stallions);
    hs_json_estimate(map, "chance", tried ? candidate->test.chance : (hs_estimate_t){ NAN, NAN });
    hs_json_number(map, "low", tried ? candidate->test.bounds.low : NAN);
    hs_json_number(map, "high", tried ? candidate->test.bounds.high : NAN);
    hs_json_count(map, "replicates", candidate->test.trials);
}

static char *
sexes_text(const hs_candidate_t *candidate)
{
    uint32_t mares = candidate->size - candidate->stallions;
    return g_strdup_printf("%s stallion%s and %s mare%s", hs_count_text(candidate->stallions).text,
                           hs_plural(candidate->stallions), hs_count_text(mares).text,
                           hs_plural(mares));
}

static void
say_shortfall(const hs_plan_request_t *request, const hs_candidate_t *candidate,
              hs_answer_t *answer)
{
    const hs_search_result_t *test = &candidate->test;
    g_autofree char *sexes = sexes_text(candidate);
    bool close = test->bounds.high >= request->chance;
    hs_answer_say(answer, "%s Even with %s, %s of %s herds %s it%s.",
                  close                ? "It is too close to call."
                  : request->herd == 0 ? "No herd within the limit will do."
                                       : "No number of stallions will do.",
                  sexes, kept_text(test).text, herds_text(test).text, verb_text(test),
                  close ? ", which luck could explain" : "");
    if (request->herd == 0) {
        hs_answer_say(answer, "Give --herd N to see what would do for a herd of your size, "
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
        hs_pair_share_t row = *hs_pair_row(rows, i);
        g_autofree char *pair = hs_gene_pair_text(gene, row.pair);
        g_string_append_printf(text, "%s%s: %g", i > 0 ? ", " : "", pair, row.share);
        hs_json_number(table, pair, row.share);
    }
    return g_string_free(text, false);
}

static char *
copies_text(const hs_plan_request_t *request, const hs_candidate_t *candidate, hs_node_t *data)
{
    enum { MOST_ROWS_SHOWN = 6 };
    g_autoptr(hs_pool_t) pool = hs_candidate_pool(candidate, request);
    hs_plan_request_t richer = *request;
    richer.pool = pool;
    g_autofree char *table = table_text(richer.gene, candidate->rows, data);
    hs_json_number(data, "frequency", hs_plan_frequency(&richer));
    return g_strdup_printf(
        "Start with more of it: %s of the founders' copies, so that %s of them "
        "carry it (%s).",
        hs_percent_text(hs_plan_frequency(&richer)).text,
        hs_percent_text(hs_pool_carriers(richer.pool, richer.gene, richer.allele)).text,
        candidate->rows->len <= MOST_ROWS_SHOWN ? table : "--json gives the weights");
}

static char *
fresh_text(const hs_plan_request_t *request, const hs_candidate_t *candidate, hs_node_t *data)
{
    hs_json_count(data, "horses", candidate->fresh);
    g_autofree char *pair = NULL;
    if (candidate->rows != NULL) {
        pair = hs_gene_pair_text(request->gene, hs_pair_row(candidate->rows, 0)->pair);
        hs_json_text(data, "pair", pair);
    }
    return g_strdup_printf("Bring in %s %s %s%s%s as %s in every generation.",
                           hs_count_text(candidate->fresh).text, pair != NULL ? pair : "fresh",
                           candidate->fresh_mares ? "mare" : "horse", hs_plural(candidate->fresh),
                           pair != NULL ? "" : " from the same pool",
                           candidate->fresh == 1 ? "a parent" : "parents");
}

static bool
describe_alternatives(const hs_plan_request_t *request, hs_answer_t *answer, GError **error)
{
    static const char *const keys[] = { "starting_frequency", "fresh_stock", "fresh_carriers" };
    bool any = false;
    for (hs_intervention_t intervention = HS_MORE_COPIES; intervention <= HS_FRESH_CARRIERS;
         intervention++) {
        g_auto(hs_candidate_t) candidate = { 0 };
        if (!hs_find_level(request, intervention, &candidate, error)) {
            return false;
        }
        if (!candidate.test.met) {
            hs_json_text(answer->data, keys[intervention - HS_MORE_COPIES], NULL);
            continue;
        }
        if (!any) {
            g_autofree char *sexes = sexes_text(&candidate);
            hs_answer_say(answer, "With %s, this would do instead:", sexes);
        }
        hs_node_t *data = hs_json_map(answer->data, keys[intervention - HS_MORE_COPIES]);
        put_candidate(data, &candidate);
        g_autofree char *text =
            (intervention == HS_MORE_COPIES ? copies_text : fresh_text)(request, &candidate, data);
        hs_answer_item(answer, "%s%c%s The chance is then at least %s.", any ? "Or " : "",
                       any ? g_ascii_tolower(text[0]) : text[0], text + 1,
                       hs_lower_bound_text(candidate.test.bounds.low).text);
        any = true;
    }
    if (!any) {
        hs_answer_say(answer, "Neither more carriers among the founders nor fresh stock for "
                              "half of the parents would do at this size.");
    }
    return true;
}

static void
describe_question(const hs_plan_request_t *request, const char *pool_name, hs_answer_t *answer)
{
    const char *allele = request->gene->alleles[request->allele];
    hs_answer_heading(answer, "%s: keeping %s at %s for %s generation%s, with a chance of %g%%",
                      pool_name, allele, request->gene->name,
                      hs_count_text(request->generations).text, hs_plural(request->generations),
                      100 * request->chance);
    g_autofree char *label = g_strdup_printf("%s:%s", request->gene->key, allele);
    hs_node_t *data = answer->data;
    hs_json_text(data, "allele", label);
    hs_json_count(data, "generations", request->generations);
    hs_json_number(data, "wanted", request->chance);
    hs_json_number(data, "confidence", 1 - HS_SEARCH_RISK);
    hs_json_number(data, "frequency", hs_plan_frequency(request));
    hs_json_count(data, "seed", request->seed);
}

static void
describe_candidate(const hs_plan_request_t *request, const hs_candidate_t *candidate,
                   hs_answer_t *answer)
{
    const char *allele = request->gene->alleles[request->allele];
    put_candidate(answer->data,
                  candidate->test.met ? candidate : &(hs_candidate_t){ .size = request->herd });
    if (candidate->test.trials == 0) {
        hs_answer_say(answer, "No founder of this pool has %s, so no herd of them keeps it.%s",
                      allele,
                      request->herd == 0 ? " Give --herd N to see how much of it to add." : "");
        return;
    }
    if (candidate->test.met) {
        g_autofree char *sexes = sexes_text(candidate);
        hs_answer_say(answer,
                      request->herd == 0 ? "Keep a herd of at least %s: %s."
                                         : "A herd of %s can do with %s.",
                      hs_count_text(candidate->size).text, sexes);
        hs_answer_say(
            answer,
            "Of %s such herds, %s %s it. Allowing for luck, the true chance is at least %s.",
            herds_text(&candidate->test).text, kept_text(&candidate->test).text,
            verb_text(&candidate->test), hs_lower_bound_text(candidate->test.bounds.low).text);
    } else {
        put_candidate(hs_json_map(answer->data, "best"), candidate);
        say_shortfall(request, candidate, answer);
    }
    hs_answer_say(
        answer,
        "Among the founders, %s carry %s. To keep it is to have at least one copy left, "
        "shown or not, when nobody selects for it.",
        hs_share_text(hs_pool_carriers(request->pool, request->gene, request->allele)).text,
        allele);
}

static bool
check_allele(const hs_plan_request_t *request, GError **error)
{
    const hs_gene_t *gene = request->gene;
    if (gene == request->catalogue->sex || hs_gene_is_placeholder(gene, request->allele)) {
        return hs_fail(error, "%s:%s only marks a horse's sex. Name an allele such as agouti:A.",
                       gene->key, gene->alleles[request->allele]);
    }
    g_autoptr(hs_odds_t) odds = hs_odds_new(request->catalogue, request->pool, 0);
    return !hs_odds_overwrites(odds, gene) ||
           hs_fail(error,
                   "coat genes of this pool overwrite %s, so its alleles come and go with them. "
                   "Plan for the coat gene's allele, or ask 'herdsim odds --herd' about the eyes.",
                   gene->key);
}

bool
hs_plan_herd(const hs_plan_request_t *request, hs_answer_t *answer, GError **error)
{
    if (!check_allele(request, error)) {
        return false;
    }
    bool asked[HS_MAX_GENES] = { false };
    asked[request->gene->index] = true;
    g_autoptr(hs_pool_t) pool = hs_pool_reduce(request->pool, request->catalogue, asked);
    hs_plan_request_t reduced = *request;
    reduced.pool = pool;
    g_auto(hs_candidate_t) candidate = { 0 };
    if (!hs_find_level(&reduced, request->herd == 0 ? HS_MORE_HORSES : HS_MORE_STALLIONS,
                       &candidate, error)) {
        return false;
    }
    describe_question(&reduced, request->pool->name, answer);
    describe_candidate(&reduced, &candidate, answer);
    return request->herd == 0 || candidate.test.met ||
           describe_alternatives(&reduced, answer, error);
}
