#include "analysis/checks/checks.h"

#include "analysis/checks/family.h"
#include "analysis/checks/self_test.h"
#include "core/catalogue/rule_search.h"
#include "core/horse/phenotype.h"

/* What the check's horses are known to satisfy: the catch, or what lets new foals stay. */
static hs_rule_t *
known_rule(const hs_herd_t *herd, uint32_t generation)
{
    const hs_regime_t *regime = hs_herd_regime(herd, generation);
    return regime->replace == 1 ? hs_regime_can_stay(regime) : hs_rule_constant(true);
}

static hs_possible_pairs_t *
possible_pairs(const hs_scenario_t *scenario, const hs_check_t *check)
{
    if (check->generation > 0) {
        return hs_possible_ever(scenario, (int) check->herd, false);
    }
    hs_possible_pairs_t *founders = hs_possible_new(scenario->catalogue);
    hs_possible_add_founders(founders, hs_scenario_herd(scenario, check->herd));
    return founders;
}

/* A horse with a copy of another allele. */
static hs_rule_t *
has_other_allele(const hs_check_t *check)
{
    hs_rule_t *pure = hs_rule_is(check->gene, hs_pair(check->allele, check->allele));
    hs_pair_t of_stallion =
        hs_gene_fit_pair(check->gene, hs_pair(check->allele, check->allele), true);
    return hs_rule_not(hs_rule_or(pure, hs_rule_is(check->gene, of_stallion)));
}

static bool
can_run_short(const hs_regime_t *regime)
{
    g_autoptr(hs_rule_t) can_stay = hs_regime_can_stay(regime);
    return regime->from > 0 &&
           (regime->random_sex || can_stay->kind != HS_RULE_TRUE || regime->num_preferences > 0 ||
            regime->stallions == 0 || regime->stallions == regime->size);
}

/* False only where no herd can ever lack a sex, or a foal to keep. */
static bool
can_die_out(const hs_model_t *model)
{
    const hs_scenario_t *scenario = model->scenario;
    bool can =
        model->hazards.lethal->kind != HS_RULE_FALSE || hs_any_regime(scenario, can_run_short);
    for (size_t h = 0; h < scenario->num_herds; h++) {
        const hs_herd_t *herd = hs_scenario_herd(scenario, h);
        can |= herd->feedings->len > 0 || hs_herd_regime(herd, 0)->random_sex;
    }
    return can;
}

static void
consult_rules(const hs_model_t *model, hs_check_evidence_t *evidence)
{
    const hs_scenario_t *scenario = model->scenario;
    const hs_check_t *check = evidence->check;
    g_autoptr(hs_possible_pairs_t) possible = possible_pairs(scenario, check);
    g_autoptr(hs_rule_t) looked_at =
        hs_rule_and(known_rule(hs_scenario_herd(scenario, check->herd), check->generation),
                    hs_check_rule(check, scenario->catalogue, HS_COUNTER_ALL));
    g_autoptr(hs_rule_t) counts = hs_check_rule(check, scenario->catalogue, HS_COUNTER_ONCE);
    g_autoptr(hs_rule_t) holds = hs_rule_and(hs_rule_ref(looked_at), hs_rule_ref(counts));
    g_autoptr(hs_rule_t) lacks = hs_rule_and(
        hs_rule_ref(looked_at), check->kind == HS_CHECK_ALLELE ? has_other_allele(check)
                                                               : hs_rule_not(hs_rule_ref(counts)));
    evidence->can_hold = hs_possible_allows(possible, holds);
    evidence->can_lack = hs_possible_allows(possible, lacks);
    if (check->kind == HS_CHECK_LOST) {
        /* A herd also loses the allele by dying out, or by having no horse to look at. */
        bool can_keep = evidence->can_hold;
        evidence->can_hold = evidence->can_lack || !can_keep || check->among != NULL ||
                             evidence->sums.k > 0 || (check->generation > 0 && can_die_out(model));
        evidence->can_lack = can_keep;
    }
}

/* The herd's horses, less any sex that the check leaves out. */
static double
most_horses(const hs_scenario_t *scenario, const hs_check_t *check)
{
    const hs_regime_t *regime =
        hs_herd_regime(hs_scenario_herd(scenario, check->herd), check->generation);
    g_autoptr(hs_rule_t) stallions =
        hs_check_rule(check, scenario->catalogue, HS_COUNTER_STALLIONS);
    g_autoptr(hs_rule_t) mares =
        hs_rule_and(hs_check_rule(check, scenario->catalogue, HS_COUNTER_ALL),
                    hs_rule_not(hs_rule_stallion(scenario->catalogue->sex)));
    return regime->random_sex                   ? regime->size
           : !hs_rule_can_hold(stallions, NULL) ? regime->size - regime->stallions
           : !hs_rule_can_hold(mares, NULL)     ? regime->stallions
                                                : regime->size;
}

hs_check_evidence_t
hs_gather_evidence(const hs_model_t *model, hs_totals_t totals, size_t index, double alpha)
{
    const hs_check_t *check = hs_scenario_check(model->scenario, index);
    double horses = most_horses(model->scenario, check);
    hs_check_evidence_t evidence = {
        .check = check,
        .sums = *hs_check_sum(totals, index),
        .replicates = model->scenario->replicates,
        /* Whole herds are independent. */
        .family_share =
            check->kind == HS_CHECK_LOST ? 0 : hs_family_share(model, totals, check, horses),
        .most_horses = horses,
        .alpha = alpha,
    };
    consult_rules(model, &evidence);
    return evidence;
}

/* An unknown gene could overturn a verdict on colour or health. A locus that the scenario makes up
 * for itself has no outcomes by its own word. */
static void
allow_for_unknown_genes(const hs_scenario_t *scenario, const hs_check_t *check,
                        hs_check_result_t *result)
{
    if (!(check->share != NULL && check->share->judges_whole_horse) &&
        !(check->among != NULL && check->among->judges_whole_horse)) {
        return;
    }
    g_autoptr(hs_possible_pairs_t) possible = possible_pairs(scenario, check);
    const hs_pool_t *pool = hs_scenario_herd(scenario, check->herd)->pool;
    bool from_breed = pool != NULL && pool->file != NULL;
    g_autoptr(GPtrArray) keys =
        hs_unknown_genes_among(scenario->catalogue, possible->pairs[HS_OF_EITHER]);
    for (guint i = keys->len; !from_breed && i-- > 0;) {
        if (strchr(keys->pdata[i], '.') != NULL) {
            g_ptr_array_remove_index(keys, i);
        }
    }
    g_autofree char *doubt = hs_unknown_genes_text(keys);
    if (doubt != NULL) {
        g_snprintf(result->explanation, sizeof result->explanation,
                   "We cannot tell: %s. By the known genes alone, the verdict is '%s'. Give the "
                   "gene's file with --genes, or ask about `base` or a gene.",
                   doubt, hs_verdict_names[result->verdict]);
        result->verdict = HS_INCONCLUSIVE;
        result->numbers[HS_CHECK_NEEDED] = NAN;
    }
}

void
hs_judge_point(const hs_job_t *job, size_t point, hs_totals_t totals, hs_sink_t *sink)
{
    const hs_model_t *model = job->models[point];
    size_t num_points = job->study->points->len;
    size_t num_checks = 0;
    for (size_t other = 0; other < num_points; other++) {
        num_checks += job->models[other]->scenario->checks->len;
    }
    /* A true claim can fail on one side only, or seldom on both, which leaves room for the
     * self-test. */
    for (size_t check = 0; check < model->scenario->checks->len; check++) {
        hs_check_evidence_t evidence =
            hs_gather_evidence(model, totals, check, HS_ERROR_BUDGET / (double) num_checks);
        hs_check_result_t result = hs_judge_evidence(&evidence);
        allow_for_unknown_genes(model->scenario, evidence.check, &result);
        hs_write_check(sink, check, &result);
    }
    size_t num_herds = model->scenario->num_herds;
    for (size_t herd = 0; herd < num_herds; herd++) {
        hs_self_test_t test = hs_self_test(model, totals, herd);
        bool failed = test.p_value * (double) (num_points * num_herds) < HS_SELF_TEST_ALPHA;
        g_autofree char *text = failed ? hs_self_test_text(&test) : g_strdup("");
        hs_write_text(sink, HS_DATA_SELF_TEST, herd, text);
    }
}
