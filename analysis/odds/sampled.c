#include "analysis/odds/sampled.h"

#include "analysis/checks/checks.h"
#include "analysis/odds/closed_herd.h"
#include "core/catalogue/facet.h"
#include "sim/run/shard.h"

static const uint64_t SEED = 1;
static const double ALPHA = 0.001;
static const uint64_t MAX_FOALS = 200000000;

struct hs_sampled {
    hs_scenario_t *scenario;
    hs_selector_t *shares, among; /* of its checks */
    hs_model_t *model;
    hs_totals_t totals;
    size_t last; /* the record of the generation asked about */
};

/* Herds grow with the generations, to keep drift small. */
static uint64_t
herd_size(const hs_odds_t *odds)
{
    return CLAMP(1000 * odds->generation, 10000, 50000);
}

static uint64_t
num_herds(const hs_odds_t *odds)
{
    uint64_t affordable = MAX_FOALS / herd_size(odds) / (odds->generation + 1);
    return CLAMP(affordable, 8, 32);
}

static hs_scenario_t *
large_herds(const hs_odds_t *odds)
{
    hs_scenario_t *scenario =
        hs_scenario_of_pool(odds->catalogue, odds->pool, (uint32_t) herd_size(odds),
                            (uint32_t) odds->generation, num_herds(odds));
    scenario->health = odds->mode;
    hs_closed_herd_set_survival(scenario, odds->survival);
    return scenario;
}

bool
hs_sampled_is_affordable(const hs_odds_t *odds)
{
    g_autoptr(hs_scenario_t) scenario = large_herds(odds);
    double horses = hs_scenario_horses(scenario) * (double) scenario->replicates;
    return horses * hs_closed_herd_tries(scenario) <= 4 * (double) MAX_FOALS;
}

/* Counts each rule among the horses that match `given`, which may be NULL. */
static struct hs_sampled *
simulate(const hs_odds_t *odds, const hs_rule_t *const *rules, size_t count, const hs_rule_t *given)
{
    struct hs_sampled *self = g_new0(struct hs_sampled, 1);
    uint32_t generation = (uint32_t) odds->generation;
    self->scenario = large_herds(odds);
    /* Losses are counted from the record before, so that must be of the parents. */
    self->scenario->record_every = generation > 1 ? generation - 1 : 1;
    self->shares = g_new0(hs_selector_t, count);
    self->among.rule = (hs_rule_t *) given;
    for (size_t i = 0; i < count; i++) {
        self->shares[i].rule = (hs_rule_t *) rules[i];
        hs_check_t check = { .kind = HS_CHECK_SHARE,
                             .share = &self->shares[i],
                             .among = given ? &self->among : NULL,
                             .generation = generation };
        g_array_append_val(self->scenario->checks, check);
    }
    self->model = hs_model_new(self->scenario, SEED, NULL);
    if (self->model) {
        double foals = (double) (herd_size(odds) * num_herds(odds) * (odds->generation + 1));
        hs_progress_t step = hs_progress_next(odds->progress, foals, odds->later_foals);
        self->totals = hs_simulate(self->model, &(hs_thread_options_t){ .progress = &step });
        self->last = hs_model_record(self->model, generation);
    }
    return self;
}

void
hs_sampled_free(struct hs_sampled *self)
{
    if (self) {
        if (self->model) {
            hs_totals_clear(&self->totals);
            hs_model_free(self->model);
        }
        hs_scenario_free(self->scenario);
        g_free(self->shares);
        g_free(self);
    }
}

static const struct hs_sampled *
plain_run(hs_odds_t *odds)
{
    if (!odds->sampled) {
        odds->sampled = simulate(odds, NULL, 0, NULL);
    }
    return odds->sampled->model ? odds->sampled : NULL;
}

hs_chance_t
hs_sampled_interval(const hs_odds_t *odds, double share, double fraction)
{
    if (isnan(share)) {
        return HS_UNKNOWN_CHANCE;
    }
    /* Each generation's draw adds at most as much variance as the last one's, for each of a
     * horse's two copies. Drift also inbreeds a herd, which biases shares of pairs. */
    double generations = (double) odds->generation, size = (double) herd_size(odds);
    double horses = fraction * size * (double) num_herds(odds) / (1 + 2 * generations);
    double bias = generations / (2 * size) * sqrt(share * (1 - share));
    hs_interval_t interval = hs_clopper_pearson(share * horses, horses, ALPHA);
    return (hs_chance_t){ share, fmax(0, interval.low - bias), fmin(1, interval.high + bias), false,
                          hs_binomial_estimate(share * horses, horses).error };
}

static void
add_eye_rule(hs_odds_t *odds, const hs_rule_t *rule, GPtrArray *rules)
{
    if (hs_odds_overwritten(odds, rule) != 0 && hs_possible_allows(hs_odds_possible(odds), rule)) {
        g_ptr_array_add(rules, (void *) rule);
    }
}

/* The catalogue's outcomes and features of overwritten eyes. Whoever asks about one asks about them
 * all, and the herds are the same whatever is counted, so they share one simulation. */
static GPtrArray *
eye_rules(hs_odds_t *odds)
{
    GPtrArray *rules = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const hs_facet_t, facet, odds->catalogue->look) {
        if (facet->kind != HS_FACET_EYE) {
            continue;
        }
        HS_FOR_EACH (const hs_feature_t, feature, facet->features) {
            add_eye_rule(odds, feature->rule, rules);
        }
        HS_FOR_EACH_OF (const hs_outcome_t, outcome, facet->gene->outcomes,
                        facet->gene->num_outcomes) {
            add_eye_rule(odds, outcome->rule, rules);
        }
    }
    return rules;
}

hs_chance_t
hs_sampled_chance(hs_odds_t *odds, const hs_rule_t *rule, const hs_rule_t *given)
{
    g_autoptr(GPtrArray) of_eyes = eye_rules(odds);
    const hs_rule_t *const *rules = (const hs_rule_t *const *) of_eyes->pdata;
    guint place = 0;
    bool is_of_eyes = given == NULL && g_ptr_array_find(of_eyes, rule, &place);
    if (is_of_eyes && odds->sampled_eyes == NULL) {
        odds->sampled_eyes = simulate(odds, rules, of_eyes->len, NULL);
    }
    struct hs_sampled *own = is_of_eyes ? NULL : simulate(odds, &rule, 1, given);
    const struct hs_sampled *run = is_of_eyes ? odds->sampled_eyes : own;
    hs_chance_t chance = HS_UNKNOWN_CHANCE;
    if (run->model && hs_check_sum(run->totals, place)->n > 0) {
        hs_check_evidence_t evidence = hs_gather_evidence(run->model, run->totals, place, ALPHA);
        hs_sample_t sample = hs_check_evidence_sample(&evidence);
        chance = hs_sampled_interval(odds, sample.count / sample.total,
                                     sample.total / (double) (herd_size(odds) * num_herds(odds)));
        odds->seen = sample.count;
        /* The interval's error is a bound. The herds' scatter measures it. */
        chance.error = fmin(chance.error, hs_sample_estimate(&sample).error);
        /* Selection for a rare allele magnifies drift, and only a check's interval allows for it.
         */
        if (odds->survival != NULL) {
            hs_interval_t wide = hs_sample_interval(&sample, ALPHA);
            chance.low = fmin(chance.low, wide.low);
            chance.high = fmax(chance.high, wide.high);
            chance.error = hs_sample_estimate(&sample).error;
        }
    }
    hs_sampled_free(own);
    return chance;
}

void
hs_sampled_pair_shares(hs_odds_t *odds, const hs_gene_t *gene, bool stallion, double *shares)
{
    /* The engine overwrites eyes only for a scenario that asks about them. */
    g_autoptr(hs_rule_t) asks = hs_rule_has(gene, gene->default_allele);
    struct hs_sampled *own = hs_odds_overwrites(odds, gene)
                                 ? simulate(odds, (const hs_rule_t *[]){ asks }, 1, NULL)
                                 : NULL;
    const struct hs_sampled *run = own != NULL ? own : plain_run(odds);
    if (!run || !run->model) {
        hs_sampled_free(own);
        return;
    }
    const hs_labels_t *labels = &run->model->labels;
    double total = 0;
    for (size_t i = labels->first[HS_PAIRS]; i < labels->first[HS_PAIRS + 1]; i++) {
        hs_pair_t pair = (hs_pair_t) hs_label_at(labels, i)->item;
        if (hs_label_at(labels, i)->gene == gene &&
            hs_gene_fit_pair(gene, pair, stallion) == pair) {
            shares[pair] = (double) hs_label_sums(run->totals, 0, run->last)[i].sum;
            total += shares[pair];
        }
    }
    for (size_t pair = 0; pair < gene->num_pairs && total > 0; pair++) {
        shares[pair] /= total;
    }
    hs_sampled_free(own);
}

void
hs_sampled_losses(hs_odds_t *odds, hs_losses_t *losses)
{
    const struct hs_sampled *run = plain_run(odds);
    if (!run) {
        losses->not_conceived = losses->at_conception = losses->at_birth = NAN;
        return;
    }
    const hs_hazards_t *hazards = &run->model->hazards;
    const hs_herd_sum_t *sum = hs_herd_sum(run->totals, 0, run->last);
    double conceived = (double) sum->horses, failed = 0;
    for (size_t i = 0; i < hazards->causes->len; i++) {
        *(hs_cause_at(hazards, i)->locus ? &conceived : &failed) += (double) sum->lost[i];
    }
    /* For a recessive lethal, a generation's drift adds at most half of the count's own variance.
     */
    losses->worth = conceived / (1 + (double) odds->generation / 2);
    losses->not_conceived = failed / (failed + conceived);
    for (size_t i = 0; i < hazards->causes->len; i++) {
        const hs_loss_cause_t *cause = hs_cause_at(hazards, i);
        if (cause->locus) {
            double share = (double) sum->lost[i] / conceived;
            bool born = cause->fate == HS_DIES_AT_BIRTH;
            double *by_gene = born ? losses->at_birth_by_gene : losses->at_conception_by_gene;
            by_gene[cause->locus->gene->index] += share;
            *(born ? &losses->at_birth : &losses->at_conception) += share;
        }
    }
}
