/* Whether checks on relatives are wrong as seldom as they promise. Herds are drawn here from their
 * exact law, which is far quicker than breeding them. */
#include <gsl/gsl_randist.h>

#include "analysis/checks/checks.h"
#include "analysis/checks/self_test.h"
#include "sim/breed/generation.h"
#include "tests/support/study.h"

enum { SIZE = 500, RUNS = 200 };

static const unsigned SIRES[] = { 1, 2, 5, 15, 50 };
static const double CARRIERS[] = { 0.001, 0.01, 0.04, 0.15, 0.5 };
static const unsigned REPLICATES[] = { 5, 20, 100, 1000, 5000 };

/* A herd's parents: each copy of theirs is To with a chance of half the share of carriers. */
typedef struct {
    unsigned sires, dams;
    double carriers;
    bool bottleneck; /* they are foals of a very large herd, so both copies may be To */
} parents_t;

/* The chance that so many of the parents of one sex hold `copies` of To between them. */
static double
chance_of_copies(parents_t parents, unsigned horses, unsigned copies)
{
    return parents.bottleneck ? gsl_ran_binomial_pdf(copies, parents.carriers / 2, 2 * horses)
                              : gsl_ran_binomial_pdf(copies, parents.carriers, horses);
}

/* The chance that 0, 1, ... SIZE of their foals show tobiano. */
static void
fill_law(parents_t parents, double law[SIZE + 1])
{
    for (unsigned of_sires = 0; of_sires <= 2 * parents.sires; of_sires++) {
        for (unsigned of_dams = 0; of_dams <= 2 * parents.dams; of_dams++) {
            double chance = chance_of_copies(parents, parents.sires, of_sires) *
                            chance_of_copies(parents, parents.dams, of_dams);
            double plain =
                (1 - of_sires / (2.0 * parents.sires)) * (1 - of_dams / (2.0 * parents.dams));
            for (unsigned k = 0; chance > 1e-10 && k <= SIZE; k++) {
                law[k] += chance * gsl_ran_binomial_pdf(k, 1 - plain, SIZE);
            }
        }
    }
}

static hs_check_sum_t
draw_sums(gsl_rng *random, const gsl_ran_discrete_t *law, unsigned replicates)
{
    hs_check_sum_t sums = { .replicates = replicates, .looked = replicates };
    for (unsigned i = 0; i < replicates; i++) {
        uint64_t k = gsl_ran_discrete(random, law);
        sums.k += k;
        sums.kk += k * k;
    }
    sums.n = sums.horses = sums.squared_copies = (uint64_t) SIZE * replicates;
    sums.kn = SIZE * sums.k;
    sums.nn = SIZE * sums.n;
    return sums;
}

static hs_study_t *
study_of(parents_t parents, double truth)
{
    g_autofree char *events =
        g_strdup_printf("generations: 2, events: [{generation: 1, size: %u}, {generation: 2, size: "
                        "%d}]",
                        parents.sires + parents.dams, SIZE);
    return hs_test_study(
        "{%s, herd: {size: %d, stallions: %u, pool: plain, genes: {tobiano: "
        "{To/to: %g, to/to: %g}}}, checks: [{share: tobiano shows, expect: %.9f}]}",
        parents.bottleneck ? events : "generations: 1", parents.bottleneck ? 1000000 : SIZE,
        parents.bottleneck ? 500000 : parents.sires, parents.carriers, 1 - parents.carriers, truth);
}

static hs_verdict_t
verdict_on(hs_check_t claim, double factor, hs_interval_t found)
{
    claim.expect *= factor;
    return hs_verdict_of(found, hs_check_range(&claim));
}

typedef struct {
    unsigned runs, misses, wrong;
} tally_t;

static void
try_parents(gsl_rng *random, parents_t parents, tally_t *tally)
{
    double truth = 1 - pow(1 - parents.carriers / 2, 2);
    g_autoptr(hs_study_t) study = study_of(parents, truth);
    g_autoptr(hs_model_t) model = hs_model_new(study->points->pdata[0], 1, NULL);
    hs_totals_t totals = hs_totals_new(&model->totals);
    hs_check_evidence_t evidence = hs_gather_evidence(model, totals, 0, HS_ERROR_BUDGET);
    hs_totals_clear(&totals);
    double chances[SIZE + 1] = { 0 };
    fill_law(parents, chances);
    gsl_ran_discrete_t *law = gsl_ran_discrete_preproc(SIZE + 1, chances);
    for (size_t r = 0; r < G_N_ELEMENTS(REPLICATES); r++) {
        unsigned misses = 0;
        unsigned passes = 0;
        for (unsigned run = 0; run < RUNS; run++) {
            evidence.sums = draw_sums(random, law, REPLICATES[r]);
            hs_sample_t sample = hs_check_evidence_sample(&evidence);
            hs_interval_t found = hs_sample_interval(&sample, evidence.alpha);
            misses += truth < found.low || truth > found.high;
            passes += verdict_on(*evidence.check, 1, found) == HS_PASS;
            tally->wrong += verdict_on(*evidence.check, 1, found) == HS_FAIL ||
                            verdict_on(*evidence.check, 0.5, found) == HS_PASS ||
                            verdict_on(*evidence.check, 2, found) == HS_PASS;
        }
        tally->runs += RUNS;
        tally->misses += misses;
        /* At 1 in 1,000, five misses in 200 runs come twice in a million. */
        assert_in_range(misses, 0, 4);
        /* Covering is no feat for an interval that settles nothing. The variance of a herd's share
         * is at most that of its parents' copies and of its foals. */
        double variance =
            parents.carriers / 4 * (1.0 / parents.sires + 1.0 / parents.dams) + truth / SIZE;
        if (0.1 * truth > 8 * sqrt(variance / REPLICATES[r]) && REPLICATES[r] >= 100) {
            assert_in_range(passes, RUNS - 2, RUNS);
        }
    }
    gsl_ran_discrete_free(law);
}

static void
test_verdicts_are_wrong_at_most_once_in_1000(void **state G_GNUC_UNUSED)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    tally_t tally = { 0 };
    for (size_t s = 0; s < G_N_ELEMENTS(SIRES); s++) {
        for (size_t c = 0; c < G_N_ELEMENTS(CARRIERS); c++) {
            unsigned sires = SIRES[s];
            try_parents(random, (parents_t){ sires, SIZE - sires, CARRIERS[c], false }, &tally);
            try_parents(random, (parents_t){ sires, sires, CARRIERS[c], true }, &tally);
        }
    }
    gsl_rng_free(random);
    print_message("%u runs: %u intervals missed, %u verdicts wrong\n", tally.runs, tally.misses,
                  tally.wrong);
    assert_true(tally.misses <= HS_ERROR_BUDGET * tally.runs);
    assert_true(tally.wrong <= HS_ERROR_BUDGET * tally.runs);
}

/* These herds are bred. With as many stallions as mares, their foals keep the founders' mean. */
static void
try_packs(unsigned size, unsigned replicates, tally_t *tally)
{
    g_autoptr(hs_study_t) study = hs_test_study(
        "{generations: 1, replicates: %u, herd: {size: %u, pool: ../tests/cases/wild, feral: 0, "
        "biome: plains}, checks: [{allele: 'dun:D', generation: 0}, {allele: 'tobiano:To', "
        "generation: 0}, {allele: 'dun:D', expect: 0.5}, {allele: 'tobiano:To', expect: 0.5}]}",
        replicates, size);
    assert_true(hs_fill_expectations(study, NULL));
    const hs_scenario_t *scenario = study->points->pdata[0];
    g_autoptr(hs_model_t) model = hs_model_new(scenario, 0, NULL);
    g_autoptr(hs_batch_t) batch = hs_batch_new(model, hs_kernel(0), 1);
    hs_totals_t totals = hs_totals_new(&model->totals);
    hs_check_evidence_t evidence[4];
    for (size_t k = 0; k < G_N_ELEMENTS(evidence); k++) {
        evidence[k] = hs_gather_evidence(model, totals, k, HS_ERROR_BUDGET);
    }
    for (unsigned run = 0; run < 3 * RUNS; run++) {
        memset(totals.words, 0, model->totals.size * sizeof *totals.words);
        hs_model_reseed(model, run);
        for (uint64_t index = 0; index < hs_model_batches(model); index++) {
            for (hs_batch_start(batch, index); !hs_batch_done(batch);) {
                hs_batch_advance(batch, totals);
            }
        }
        for (size_t k = 0; k < G_N_ELEMENTS(evidence); k++, tally->runs++) {
            evidence[k].sums = *hs_check_sum(totals, k);
            hs_sample_t sample = hs_check_evidence_sample(&evidence[k]);
            hs_interval_t found = hs_sample_interval(&sample, HS_ERROR_BUDGET);
            double truth = hs_scenario_check(scenario, k % 2)->expect;
            tally->misses += truth < found.low || truth > found.high;
        }
        tally->wrong += run % 20 == 0 && hs_self_test(model, totals, 0).p_value < 0.01;
    }
    hs_totals_clear(&totals);
}

static void
test_founders_in_packs_keep_that_promise(void **state G_GNUC_UNUSED)
{
    tally_t tally = { 0 };
    try_packs(200, 1, &tally);
    try_packs(4, 8, &tally);
    try_packs(12, 30, &tally);
    print_message("%u intervals: %u missed\n", tally.runs, tally.misses);
    assert_true(tally.misses <= HS_ERROR_BUDGET * tally.runs);
    assert_in_range(tally.wrong, 0, 3);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_verdicts_are_wrong_at_most_once_in_1000),
        cmocka_unit_test(test_founders_in_packs_keep_that_promise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
