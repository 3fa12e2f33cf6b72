#include "analysis/odds/wright_fisher.h"
#include "tests/support/reference.h"

static hs_wright_fisher_t *
chain_of(const hs_reference_t *row)
{
    const double fitness[3] = { hs_reference_number(row, "w_aa"), hs_reference_number(row, "w_Aa"),
                                hs_reference_number(row, "w_AA") };
    return hs_wright_fisher_new(hs_reference_count(row, "two_n"), fitness);
}

static void
check_generation(const hs_reference_t *row)
{
    g_autoptr(hs_wright_fisher_t) chain = chain_of(row);
    g_autofree double *state = g_new0(double, hs_reference_count(row, "two_n") + 1);
    state[hs_reference_count(row, "start_copies")] = 1;
    hs_wright_fisher_run(chain, hs_reference_count(row, "generation"), state);
    hs_drifted_t drifted = hs_wright_fisher_read(chain, state);
    hs_reference_assert(row, "p_lost", drifted.lost);
    hs_reference_assert(row, "p_fixed", drifted.fixed);
    hs_reference_assert(row, "mean_freq", drifted.mean_share);
    hs_reference_assert(row, "heterozygosity", drifted.heterozygosity);
}

static void
check_absorption(const hs_reference_t *row)
{
    g_autoptr(hs_wright_fisher_t) chain = chain_of(row);
    hs_absorption_t end = hs_wright_fisher_absorb(chain, hs_reference_count(row, "start_copies"));
    hs_reference_assert(row, "p_eventual_fixation", end.fixation);
    hs_reference_assert(row, "mean_generations_to_absorption", end.generations);
}

static void
alleles_are_lost_and_fixed_as_the_reference_says(G_GNUC_UNUSED void **state)
{
    hs_reference_each("wright-fisher", check_generation);
}

static void
one_allele_is_left_as_soon_as_the_reference_says(G_GNUC_UNUSED void **state)
{
    hs_reference_each("wright-fisher-absorption", check_absorption);
}

static void
a_herd_of_500_loses_a_thousandth_of_its_variety_each_generation(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_wright_fisher_t) chain = hs_wright_fisher_new(1000, (double[]){ 1, 1, 1 });
    double counts[1001] = { [100] = 1 }, expected = 2 * 0.1 * 0.9;
    hs_wright_fisher_run(chain, 60, counts);
    for (int generation = 0; generation < 60; generation++) {
        expected *= 0.999;
    }
    assert_near(hs_wright_fisher_read(chain, counts).heterozygosity, expected, 1e-11);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alleles_are_lost_and_fixed_as_the_reference_says),
        cmocka_unit_test(one_allele_is_left_as_soon_as_the_reference_says),
        cmocka_unit_test(a_herd_of_500_loses_a_thousandth_of_its_variety_each_generation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
