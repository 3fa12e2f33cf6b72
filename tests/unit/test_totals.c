/* Sums over replicates, at sizes that no quick run reaches. */
#include "sim/model/totals.h"
#include "tests/support/support.h"

/* Half of the replicates count mean - gap, and half mean + gap. */
static double
variance_of_two_counts(uint64_t living, uint64_t mean, uint64_t gap)
{
    hs_label_sum_t sum = { .sum = living * mean, .squares = living * (mean * mean + gap * gap) };
    return hs_scaled_variance(&sum, living) / (double) (living * living);
}

static void
test_a_small_variance_survives_large_counts(void **state G_GNUC_UNUSED)
{
    assert_true(variance_of_two_counts(1 << 4, 1000, 3) == 9);
    assert_true(variance_of_two_counts(1 << 16, 10000000, 3) == 9);
    assert_true(variance_of_two_counts(1 << 24, 100000, 50000) == 25e8);
    /* One replicate has a copy more than the rest, so the variance is (n - 1) / n^2. */
    uint64_t n = 1 << 16, count = 10000000;
    hs_label_sum_t sum = { .sum = n * count + 1, .squares = n * count * count + 2 * count + 1 };
    assert_true(hs_scaled_variance(&sum, n) == (double) (n - 1));
}

static void
test_a_count_of_foals_lies_in_its_bin(void **state G_GNUC_UNUSED)
{
    for (uint64_t foals = 0; foals < UINT64_MAX / 4; foals += 1 + foals / 3) {
        size_t bin = hs_foal_bin(foals);
        assert_true(hs_foal_bin_start(bin) <= foals && foals < hs_foal_bin_start(bin + 1));
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_small_variance_survives_large_counts),
        cmocka_unit_test(test_a_count_of_foals_lies_in_its_bin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
