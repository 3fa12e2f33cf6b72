#include "analysis/odds/drift.h"

#include "analysis/checks/checks.h"
#include "analysis/odds/associations.h"
#include "analysis/odds/markov_chain.h"
#include "analysis/odds/pool_tables.h"
#include "core/game/game.h"

enum { SEED = 1, FEWEST_HERDS = 400, MOST_HERDS = 200000 };
static const double ALPHA = 0.001;
/* In multiplications: about a third of a second. */
static const double EXACT_WORK = 1e9;
/* In foals or random words: about as long, and a few seconds. */
static const double USUAL_DRAWS = 4e7, MOST_DRAWS = 4e8;

/* How many genes are selected, or vary and are asked about. `gene` gets one of them. */
static size_t
count_deciding_genes(const hs_catalogue_t *catalogue, const hs_pool_t *pool, const bool *reads,
                     const hs_gene_t **gene)
{
    g_autofree hs_association_t *associations =
        hs_associations_of_pool(catalogue, pool, hs_game_health(catalogue));
    size_t count = 0;
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        const hs_lumped_locus_t *locus = &associations[g].locus;
        bool varies =
            locus->gene != catalogue->sex && locus->num_classes > 1U + locus->gene->sex_linked;
        if (associations[g].selected || (varies && reads[g])) {
            *gene = locus->gene;
            count++;
        }
    }
    return count;
}

/* Founders are independent, so each sex's odds are enough. False if those are not exact. */
static bool
answer_as_founders(hs_drift_t *drift, const hs_catalogue_t *catalogue, const hs_pool_t *pool)
{
    g_autoptr(hs_odds_t) founders = hs_odds_new(catalogue, pool, 0);
    g_autoptr(hs_rule_t) stallion = hs_rule_stallion(catalogue->sex);
    g_autoptr(hs_rule_t) mare = hs_rule_not(hs_rule_ref(stallion));
    bool exact = true;
    for (hs_trait_odds_t *trait = drift->traits; exact && trait < drift->traits + drift->num_traits;
         trait++) {
        g_autoptr(hs_rule_t) among =
            trait->given ? hs_rule_ref(trait->given) : hs_rule_constant(true);
        g_autoptr(hs_rule_t) both = hs_rule_and(hs_rule_ref(among), hs_rule_ref(trait->rule));
        double matching[2], given[2];
        for (int sex = 0; sex < 2; sex++) {
            hs_chance_t of_both = hs_odds_chance(founders, both, sex ? stallion : mare);
            hs_chance_t of_given = hs_odds_chance(founders, among, sex ? stallion : mare);
            matching[sex] = of_both.probability;
            given[sex] = of_given.probability;
            exact &= of_both.exact && of_given.exact;
        }
        hs_trait_sum_t sum = { 0 };
        hs_trait_sum_add(&sum, drift->herd, 1, matching, given);
        hs_trait_set_odds(trait, sum, 1);
    }
    drift->living = hs_exact_chance(1);
    return exact;
}

/* The interval is the one that a check would give. */
static void
estimate_trait(hs_drift_t *drift, hs_trait_odds_t *trait, const hs_check_evidence_t *evidence)
{
    const hs_check_sum_t *sums = &evidence->sums;
    drift->living = hs_counted_chance((double) sums->replicates, (double) drift->herds);
    trait->absent =
        hs_counted_chance((double) (sums->replicates - sums->holding), (double) sums->replicates);
    trait->share = HS_UNKNOWN_CHANCE;
    trait->seen = (double) sums->k;
    if (sums->n > 0) {
        hs_sample_t sample = hs_check_evidence_sample(evidence);
        hs_interval_t interval = hs_sample_interval(&sample, ALPHA);
        trait->share = (hs_chance_t){ sample.count / sample.total, interval.low, interval.high,
                                      false, hs_sample_estimate(&sample).error };
    }
}

static hs_scenario_t *
herds_scenario(const hs_drift_t *drift, const hs_catalogue_t *catalogue, const hs_pool_t *pool)
{
    hs_scenario_t *scenario = hs_closed_herd_scenario(
        drift->herd, catalogue, pool, (uint32_t) drift->generation, MAX(drift->herds, 1));
    hs_closed_herd_set_survival(scenario, drift->survival);
    return scenario;
}

static bool
breed_herds(hs_drift_t *drift, const hs_catalogue_t *catalogue, const hs_pool_t *pool,
            GError **error)
{
    g_autoptr(hs_scenario_t) scenario = herds_scenario(drift, catalogue, pool);
    g_autofree hs_selector_t *selectors = g_new0(hs_selector_t, 2 * drift->num_traits);
    for (size_t t = 0; t < drift->num_traits; t++) {
        hs_selector_t *share = &selectors[2 * t], *among = share + 1;
        share->rule = (hs_rule_t *) drift->traits[t].rule;
        among->rule = (hs_rule_t *) drift->traits[t].given;
        hs_check_t check = { .kind = HS_CHECK_SHARE,
                             .share = share,
                             .among = among->rule ? among : NULL,
                             .generation = scenario->generations };
        g_array_append_val(scenario->checks, check);
    }
    g_autoptr(hs_model_t) model = hs_model_new(scenario, SEED, error);
    if (model == NULL) {
        return false;
    }
    hs_progress_t step = hs_progress_next(drift->progress, 1, 0);
    hs_totals_t totals = hs_simulate(model, &(hs_thread_options_t){ .progress = &step });
    for (size_t t = 0; t < drift->num_traits; t++) {
        hs_check_evidence_t evidence = hs_gather_evidence(model, totals, t, ALPHA);
        estimate_trait(drift, &drift->traits[t], &evidence);
    }
    uint64_t gave_up = hs_herd_sum(totals, 0, model->recorded->len - 1)->gave_up;
    hs_totals_clear(&totals);
    return drift->survival == NULL || gave_up == 0 ||
           hs_fail(error,
                   "so few foals live that some herds cannot be filled. Raise --survival, or "
                   "simulate it with 'herdsim run'.");
}

static double
foals_in_herd(hs_closed_herd_t herd, uint64_t generation)
{
    return (double) hs_census_size(herd) * (double) (generation + 1);
}

/* `work` is that of one herd. */
static uint64_t
herds_to_draw(double work)
{
    return (uint64_t) CLAMP(USUAL_DRAWS / work, FEWEST_HERDS, MOST_HERDS) / 100 * 100;
}

double
hs_drift_foals(hs_closed_herd_t herd, uint64_t generation)
{
    double foals = foals_in_herd(herd, generation);
    return foals > 0 ? fmin(foals * (double) herds_to_draw(foals), MOST_DRAWS) : 0;
}

/* `one_gene` is NULL unless one gene decides everything. */
static bool
simulate(hs_drift_t *drift, const hs_catalogue_t *catalogue, const hs_pool_t *pool,
         const hs_wf_model_t *one_gene, GError **error)
{
    double work =
        one_gene ? hs_wf_draw_work(one_gene, drift) : foals_in_herd(drift->herd, drift->generation);
    if (!one_gene && drift->survival != NULL && work * FEWEST_HERDS <= MOST_DRAWS) {
        g_autoptr(hs_scenario_t) scenario = herds_scenario(drift, catalogue, pool);
        work *= hs_closed_herd_tries(scenario);
    }
    if (work * FEWEST_HERDS > MOST_DRAWS) {
        return hs_fail(error,
                       "following that many horses through that many generations would take too "
                       "long. Ask about fewer, or simulate it with 'herdsim run'.");
    }
    drift->herds = herds_to_draw(work);
    if (!one_gene) {
        return breed_herds(drift, catalogue, pool, error);
    }
    g_autofree hs_check_sum_t *sums = g_new0(hs_check_sum_t, drift->num_traits);
    hs_wf_draw(one_gene, drift, SEED, sums);
    for (size_t t = 0; t < drift->num_traits; t++) {
        /* At worst, a whole herd is one family. */
        hs_check_evidence_t evidence = { .sums = sums[t],
                                         .family_share = 1,
                                         .most_horses = (double) hs_census_size(drift->herd) };
        estimate_trait(drift, &drift->traits[t], &evidence);
    }
    return true;
}

bool
hs_drift_answer(hs_drift_t *self, const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                GError **error)
{
    bool reads[HS_MAX_GENES] = { false };
    for (const hs_trait_odds_t *trait = self->traits; trait < self->traits + self->num_traits;
         trait++) {
        hs_rule_genes(trait->rule, reads);
        hs_rule_genes(trait->given ? trait->given : trait->rule, reads);
    }
    hs_survival_genes(self->survival, reads);
    g_autoptr(hs_odds_t) founders = hs_odds_new(catalogue, pool, 0);
    hs_eye_loci_t overwritten = hs_eye_loci_among(catalogue->eyes, reads);
    overwritten &= overwritten != 0 ? hs_odds_possible(founders)->overwritten : 0;
    hs_eyes_mark_askers(catalogue->eyes, overwritten, reads);
    g_autoptr(hs_pool_t) reduced = hs_pool_reduce(pool, catalogue, reads);
    const hs_gene_t *gene = NULL;
    size_t deciding = count_deciding_genes(catalogue, reduced, reads, &gene);
    if (self->generation == 0 || (deciding == 0 && overwritten == 0)) {
        return answer_as_founders(self, catalogue, reduced) ||
               simulate(self, catalogue, reduced, NULL, error);
    }
    g_autoptr(hs_wf_model_t) one_gene =
        deciding == 1 && overwritten == 0
            ? hs_wf_model_new(catalogue, reduced, hs_game_health(catalogue), gene, self)
            : NULL;
    double work = EXACT_WORK;
    return (one_gene && hs_wf_solve(one_gene, self, &work)) ||
           simulate(self, catalogue, reduced, one_gene, error);
}
