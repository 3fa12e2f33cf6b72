#include <gsl/gsl_randist.h>
#include <math.h>

#include "analysis/stats/adjust.h"
#include "analysis/stats/binomial.h"
#include "analysis/stats/fit.h"
#include "analysis/stats/hardy_weinberg.h"
#include "analysis/stats/quantile.h"
#include "analysis/stats/ratio.h"
#include "tests/support/reference.h"

enum { MAX_CLASSES = 128 };

typedef struct {
    uint64_t counts[MAX_CLASSES];
    double shares[MAX_CLASSES];
} cells_t;

static size_t
read_counts(const hs_reference_t *row, const char *column, uint64_t *counts)
{
    double values[MAX_CLASSES];
    size_t length = hs_reference_list(row, column, values, MAX_CLASSES);
    for (size_t i = 0; i < length; i++) {
        counts[i] = (uint64_t) values[i];
    }
    return length;
}

static size_t
read_classes(const hs_reference_t *row, cells_t *cells)
{
    hs_reference_list(row, "probs", cells->shares, MAX_CLASSES);
    return read_counts(row, "counts", cells->counts);
}

static void
assert_exact(const hs_reference_t *row, hs_exact_t test)
{
    hs_reference_assert_log(row, "p_two_sided", test.log_p);
    hs_reference_assert(row, "p_less", exp(test.log_less));
    hs_reference_assert(row, "p_greater", exp(test.log_greater));
}

static void
check_binomial(const hs_reference_t *row)
{
    assert_exact(row, hs_binomial_exact(hs_reference_count(row, "k"), hs_reference_count(row, "n"),
                                        hs_reference_number(row, "p0")));
}

static void
check_interval(const hs_reference_t *row)
{
    hs_interval_t interval =
        hs_clopper_pearson(hs_reference_number(row, "k"), hs_reference_number(row, "n"),
                           1 - hs_reference_number(row, "conf"));
    hs_reference_assert(row, "lower", interval.low);
    hs_reference_assert(row, "upper", interval.high);
}

static void
check_fisher(const hs_reference_t *row)
{
    assert_exact(row, hs_fisher_exact(hs_reference_count(row, "a"), hs_reference_count(row, "b"),
                                      hs_reference_count(row, "c"), hs_reference_count(row, "d")));
}

static void
test_one_count_of_horses_is_judged_as_the_references_judge_it(void **state)
{
    (void) state;
    hs_reference_each("binomial-test", check_binomial);
    hs_reference_each("clopper-pearson", check_interval);
    hs_reference_each("fisher-2x2", check_fisher);
}

static void
test_a_trait_never_seen_has_the_closed_form_bound_at_any_sample_size(void **state)
{
    (void) state;
    const double totals[] = { 0.3, 1, 7.25, 833, 1e6 + 0.5, 1e12, 1e17 };
    for (size_t i = 0; i < G_N_ELEMENTS(totals); i++) {
        double bound = -expm1(log(5e-7) / totals[i]);
        hs_interval_t none = hs_clopper_pearson(0, totals[i], 1e-6);
        assert_true(none.low == 0);
        assert_near(none.high, bound, 1e-9 * bound);
        assert_near(hs_clopper_pearson(totals[i], totals[i], 1e-6).low, 1 - bound, 1e-12);
    }
    assert_true(hs_clopper_pearson(0, 0, 0.05).high == 1);
    assert_true(hs_clopper_pearson(NAN, 10, 0.05).high == 1);
}

static void
check_tail(const hs_reference_t *row)
{
    hs_reference_assert_log(
        row, "p_upper",
        hs_chi_square_log_tail(hs_reference_number(row, "x"), hs_reference_number(row, "df")));
}

static void
check_fit(const hs_reference_t *row)
{
    cells_t cells;
    size_t num_classes = read_classes(row, &cells);
    double g = hs_g_statistic(cells.counts, cells.shares, num_classes);
    /* A perfect fit is 0 only up to the rounding of its shares. */
    hs_reference_assert(row, "g", g < 1e-20 ? 0 : g);
    hs_reference_assert_log(row, "p_g", hs_chi_square_log_tail(g, (double) num_classes - 1));
}

static void
check_multinomial(const hs_reference_t *row)
{
    cells_t cells;
    size_t num_classes = read_classes(row, &cells);
    hs_reference_assert(row, "p_by_probability",
                        hs_fit_test(cells.counts, cells.shares, num_classes));
}

static void
test_counts_of_pairs_fit_their_shares_as_the_references_say(void **state)
{
    (void) state;
    hs_reference_each("chisq-tail", check_tail);
    hs_reference_each("goodness-of-fit", check_fit);
    hs_reference_each("multinomial-exact", check_multinomial);
}

static void
test_one_impossible_horse_refutes_a_pool(void **state)
{
    (void) state;
    assert_true(hs_fit_test((uint64_t[]){ 50, 1, 49 }, (double[]){ 1, 0, 1 }, 3) == 0);
    assert_true(hs_fit_test((uint64_t[]){ 50, 0, 50 }, (double[]){ 1, 0, 1 }, 3) == 1);
}

/* Seven pairs expect 0.02 horses each, and Pearson's test would take any one for a fault. */
static void
test_true_pools_with_rare_pairs_raise_no_more_alarms_than_promised(void **state)
{
    (void) state;
    enum { SAMPLES = 300, CLASSES = 12 };
    double shares[CLASSES] = { 0.6, 0.3, 0.09, 0.009, 0.0009 };
    for (size_t i = 5; i < CLASSES; i++) {
        shares[i] = 2e-7;
    }
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    uint64_t counts[CLASSES];
    int alarms = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        unsigned drawn[CLASSES];
        gsl_ran_multinomial(random, CLASSES, 100000, shares, drawn);
        for (size_t i = 0; i < CLASSES; i++) {
            counts[i] = drawn[i];
        }
        alarms += hs_fit_test(counts, shares, CLASSES) < 0.05;
    }
    gsl_rng_free(random);
    assert_in_range(alarms, 0, 27); /* 15 and three standard deviations */
    counts[CLASSES - 1] += 5;
    assert_true(hs_fit_test(counts, shares, CLASSES) < 1e-8);
    counts[CLASSES - 1] -= 5;
    counts[1] += 2000;
    assert_true(hs_fit_test(counts, shares, CLASSES) < 1e-8);
}

static void
check_adjustment(const hs_reference_t *row)
{
    const char *columns[] = { "holm", "benjamini_hochberg" };
    for (hs_adjustment_t method = HS_HOLM; method <= HS_BENJAMINI_HOCHBERG; method++) {
        double p_values[MAX_CLASSES];
        double expected[MAX_CLASSES];
        size_t count = hs_reference_list(row, "p", p_values, MAX_CLASSES);
        hs_reference_list(row, columns[method], expected, MAX_CLASSES);
        hs_adjust_p_values(p_values, count, method);
        for (size_t i = 0; i < count; i++) {
            assert_near(p_values[i], expected[i], 1e-9 * expected[i]);
        }
    }
}

static void
test_testing_many_genes_is_corrected_as_the_reference_corrects_it(void **state)
{
    (void) state;
    hs_reference_each("p-adjust", check_adjustment);
}

static void
check_two_alleles(const hs_reference_t *row)
{
    uint64_t pairs[] = { hs_reference_count(row, "n_AA"), hs_reference_count(row, "n_AB"),
                         hs_reference_count(row, "n_BB") };
    hs_hwe_t test = hs_hardy_weinberg(&(hs_pair_sample_t){ 2, pairs, NULL }, 0, 1);
    hs_reference_assert_log(row, "p_two_sided", test.log_p);
    hs_reference_assert(row, "mid_p", test.mid_p);
    hs_reference_assert(row, "p_het_deficit", test.p_deficit);
    hs_reference_assert(row, "p_het_excess", test.p_excess);
    hs_reference_assert(row, "prob_observed", exp(test.log_observed));
}

static hs_hwe_t
check_exact_and_sampled(const hs_reference_t *row, const char *column,
                        const hs_pair_sample_t *genotypes)
{
    hs_hwe_t exact = hs_hardy_weinberg(genotypes, UINT64_MAX, 1);
    hs_reference_assert(row, column, exp(exact.log_p));
    hs_reference_assert(row, "prob_observed", exp(exact.log_observed));
    assert_false(exact.sampled);

    hs_hwe_t sampled = hs_hardy_weinberg(genotypes, 0, 1);
    double p = hs_reference_number(row, column);
    double draws = fmin(HS_HWE_MAX_DRAWS, 2500 / p);
    assert_true(sampled.sampled);
    assert_near(exp(sampled.log_p), p, 4 * sqrt(p * (1 - p) / draws) + 1 / draws);
    return exact;
}

static void
check_many_alleles(const hs_reference_t *row)
{
    uint64_t pairs[MAX_CLASSES];
    read_counts(row, "genotype_counts", pairs);
    check_exact_and_sampled(
        row, "p_value",
        &(hs_pair_sample_t){ (size_t) hs_reference_count(row, "alleles"), pairs, NULL });
}

static void
check_x_linked(const hs_reference_t *row)
{
    uint64_t mares[] = { hs_reference_count(row, "females_AA"),
                         hs_reference_count(row, "females_AB"),
                         hs_reference_count(row, "females_BB") };
    uint64_t stallions[] = { hs_reference_count(row, "males_A"),
                             hs_reference_count(row, "males_B") };
    hs_hwe_t test =
        check_exact_and_sampled(row, "p_two_sided", &(hs_pair_sample_t){ 2, mares, stallions });
    hs_reference_assert(row, "mid_p", test.mid_p);
}

static void
test_random_pairing_is_judged_as_the_references_judge_it(void **state)
{
    (void) state;
    hs_reference_each("hwe-biallelic", check_two_alleles);
    hs_reference_each("hwe-multiallelic", check_many_alleles);
    hs_reference_each("hwe-x-linked", check_x_linked);
}

/* One mare and two stallions hold A, A, B and C. Of the 12 ways to deal them, 2 give an A/A mare,
 * 2 a B/C mare, and 4 each an A/B or A/C mare. */
static void
test_an_x_linked_gene_may_have_three_alleles(void **state)
{
    (void) state;
    hs_pair_sample_t genotypes = { 3, (uint64_t[]){ 1, 0, 0, 0, 0, 0 }, (uint64_t[]){ 0, 1, 1 } };
    hs_hwe_t test = hs_hardy_weinberg(&genotypes, HS_HWE_MAX_STEPS, 1);
    assert_near(exp(test.log_observed), 2.0 / 12, 1e-12);
    assert_near(exp(test.log_p), 4.0 / 12, 1e-12);
}

static void
test_a_ratio_that_rests_on_one_herd_has_no_known_error(G_GNUC_UNUSED void **state)
{
    hs_ratio_t ratio = { 0 };
    hs_ratio_add(&ratio, 0, 0);
    hs_ratio_add(&ratio, 1, 4);
    assert_true(isnan(hs_ratio_estimate(&ratio).error));
    hs_ratio_add(&ratio, 3, 4);
    /* The residuals from a half are 0, -1 and 1, and the mean of y is 8 / 3. */
    assert_true(fabs(hs_ratio_estimate(&ratio).error - sqrt(1.0 / 3) * 3 / 8) < 1e-12);
}

/* Of draws that are even from 0 to 1,000, rounded up to a whole step. */
static double
even_quantile(const void *step, double share)
{
    return ceil(1000 * share / *(const double *) step) * *(const double *) step;
}

static void
test_a_median_has_its_error_on_a_smooth_scale_and_on_an_edge(G_GNUC_UNUSED void **state)
{
    /* 1 / (2 f root n) for the density f. */
    hs_estimate_t smooth = hs_quantile_estimate(even_quantile, &(double){ 0.001 }, 0.5, 10000);
    assert_true(fabs(smooth.value - 500) < 0.01 && fabs(smooth.error - 5) < 0.01);
    /* It is 500 or 600, with even chances. */
    assert_true(hs_quantile_estimate(even_quantile, &(double){ 100 }, 0.5, 10000).error == 50);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_one_count_of_horses_is_judged_as_the_references_judge_it),
        cmocka_unit_test(test_a_trait_never_seen_has_the_closed_form_bound_at_any_sample_size),
        cmocka_unit_test(test_counts_of_pairs_fit_their_shares_as_the_references_say),
        cmocka_unit_test(test_one_impossible_horse_refutes_a_pool),
        cmocka_unit_test(test_true_pools_with_rare_pairs_raise_no_more_alarms_than_promised),
        cmocka_unit_test(test_testing_many_genes_is_corrected_as_the_reference_corrects_it),
        cmocka_unit_test(test_random_pairing_is_judged_as_the_references_judge_it),
        cmocka_unit_test(test_an_x_linked_gene_may_have_three_alleles),
        cmocka_unit_test(test_a_ratio_that_rests_on_one_herd_has_no_known_error),
        cmocka_unit_test(test_a_median_has_its_error_on_a_smooth_scale_and_on_an_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
