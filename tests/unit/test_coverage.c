/* Whether the interval for relatives misses as seldom as it promises. */
#include <gsl/gsl_randist.h>

#include "analysis/checks/checks.h"
#include "analysis/checks/verdict.h"
#include "sim/breed/batch.h"
#include "tests/support/study.h"

enum { SIZE = 40, STUDS = 50000, SETS = 100000 };

/* How many small studs hold 0, 1, ... 40 horses with a rare trait after 20 generations. */
static void
breed_studs(double studs[SIZE + 1])
{
    g_autoptr(hs_study_t) study =
        hs_test_study("{generations: 20, replicates: %d, record: {every: 20}, traits: {hued: "
                      "hued_pangare shows}, herd: {size: %d, "
                      "stallions: 8, pool: plain, genes: {hued_pangare: {Hpa/n: 1, n/n: 99}}}}",
                      STUDS, SIZE);
    g_autoptr(hs_model_t) model = hs_model_new(study->points->pdata[0], 1, NULL);
    size_t row =
        HS_FIRST_LABEL_ROW + (size_t) hs_labels_find(&model->labels, HS_OUTCOMES, "trait:hued");
    g_autoptr(hs_batch_t) batch = hs_batch_new(model, hs_kernel(0), 1);
    hs_totals_t totals = hs_totals_new(&model->totals);
    for (uint64_t index = 0; index < hs_model_batches(model); index++) {
        for (hs_batch_start(batch, index); !hs_batch_done(batch);) {
            hs_batch_advance(batch, totals);
        }
        for (size_t member = 0; member < batch->members; member++) {
            studs[hs_batch_counts(batch, 0, row)[member]]++;
        }
    }
    hs_totals_clear(&totals);
}

static hs_check_sum_t
resample(gsl_rng *random, const double *studs, unsigned replicates)
{
    unsigned drawn[SIZE + 1];
    gsl_ran_multinomial(random, SIZE + 1, replicates, studs, drawn);
    hs_check_sum_t sums = { 0 };
    for (uint64_t k = 0; k <= SIZE; k++) {
        sums.replicates += drawn[k];
        sums.k += drawn[k] * k;
        sums.kk += drawn[k] * k * k;
        sums.holding += k > 0 ? drawn[k] : 0;
        sums.lacking += k < SIZE ? drawn[k] : 0;
    }
    sums.n = SIZE * sums.replicates;
    sums.kn = SIZE * sums.k;
    sums.nn = SIZE * sums.n;
    return sums;
}

static void
test_intervals_for_small_studs_cover_as_promised(void **state G_GNUC_UNUSED)
{
    double studs[SIZE + 1] = { 0 };
    breed_studs(studs);
    double truth = 0;
    for (int k = 0; k <= SIZE; k++) {
        truth += k * studs[k] / STUDS / SIZE;
    }
    for (unsigned holding = 30; holding <= 3000; holding *= 10) {
        unsigned replicates = (unsigned) (holding / (1 - studs[0] / STUDS));
        gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
        g_autofree hs_check_sum_t *sets = g_new(hs_check_sum_t, SETS);
        for (unsigned set = 0; set < SETS; set++) {
            sets[set] = resample(random, studs, replicates);
        }
        gsl_rng_free(random);
        unsigned misses = 0;
        unsigned trusted = 0;
        double width = 0;
#pragma omp parallel for reduction(+ : misses, trusted, width)
        for (unsigned set = 0; set < SETS; set++) {
            hs_measure_t measure = hs_measure_relatives(&sets[set], HS_ERROR_BUDGET);
            misses += truth < measure.interval.low || truth > measure.interval.high;
            trusted += measure.trusted;
            width += (measure.interval.high - measure.interval.low) / truth / SETS;
        }
        print_message("%u holding: %u misses and %u trusted in %d sets\n", holding, misses, trusted,
                      SETS);
        assert_true(misses <= HS_ERROR_BUDGET * SETS);
        /* Covering is no feat for an interval that is never trusted, or is very wide. */
        assert_in_range(trusted,
                        holding < 300    ? 0
                        : holding == 300 ? SETS / 3
                                         : SETS,
                        holding < 300 ? 0 : SETS);
        assert_true(holding < 3000 || width < 0.2);
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(
        test_intervals_for_small_studs_cover_as_promised) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
