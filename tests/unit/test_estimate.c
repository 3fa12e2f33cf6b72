#include "tests/support/support.h"

#include "core/text/estimate.h"

#include <math.h>

#define assert_reads(phrase, words) assert_string_equal((phrase).text, words)
#define ESTIMATE(value, error) ((hs_estimate_t){ value, error })

static void
test_twelve_horses_give_one_digit(G_GNUC_UNUSED void **state)
{
    assert_reads(hs_about_share_text(hs_binomial_estimate(12, 4e5)), "about 0.003% (1 in 30,000)");
    assert_reads(hs_known_share_text(hs_binomial_estimate(1200, 4e7)), "0.003% (1 in 33,000)");
    assert_reads(hs_about_share_text(ESTIMATE(3e-5, 0)), "0.003% (1 in 33,333)");
    assert_reads(hs_few_seen_text(12, "horse"), " That rests on only 12 horses.");
    assert_reads(hs_few_seen_text(0, "horse"), "");
    assert_reads(hs_few_seen_text(1200, "horse"), "");
}

static void
test_more_herds_give_more_digits(G_GNUC_UNUSED void **state)
{
    assert_reads(hs_known_percent_text(ESTIMATE(0.43249, 0.05)), "40%");
    assert_reads(hs_known_percent_text(ESTIMATE(0.43249, 0.011)), "43%");
    assert_reads(hs_known_percent_text(ESTIMATE(0.43249, 0.001)), "43.2%");
    assert_reads(hs_known_percent_text(ESTIMATE(0.43249, 0.0001)), "43.2%");
    assert_reads(hs_known_share_text(ESTIMATE(0.43249, NAN)), "43%");
    assert_reads(hs_known_share_text(ESTIMATE(0.00123, NAN)), "0.1% (1 in 1,000)");
    assert_reads(hs_known_share_text(ESTIMATE(0.0143, 0.004)), "1% (1 in 100)");
    assert_reads(hs_known_share_text(ESTIMATE(0.0855, 0.004)), "9% (1 in 11)");
    assert_reads(hs_known_share_text(ESTIMATE(0.068, 0.02)), "7% (1 in 14)");
    assert_reads(hs_known_share_text(ESTIMATE(0.04, 0.014)), "4% (1 in 25)");
    assert_reads(hs_known_share_text(ESTIMATE(0.0008, 0.0002)), "0.08% (1 in 1,300)");
    assert_reads(hs_about_share_text(ESTIMATE(NAN, NAN)), "unknown");
    assert_reads(hs_chance_text((hs_chance_t){ 0.432, 0.4, 0.464, false, 0.01 }), "about 43%");
}

static void
test_rounding_makes_no_none_or_all(G_GNUC_UNUSED void **state)
{
    for (int power = 1; power <= 50; power++) {
        double gap = ldexp(1, -power);
        assert_string_not_equal(hs_known_percent_text(ESTIMATE(gap, 0.4)).text, "0%");
        assert_string_not_equal(hs_known_percent_text(ESTIMATE(1 - gap, 0.4)).text, "100%");
    }
    assert_reads(hs_known_percent_text(ESTIMATE(0.9962, 0.03)), "99.6%");
}

static void
test_never_seen_is_not_impossible(G_GNUC_UNUSED void **state)
{
    /* 0.99311^1000 is 1 in 1,000. */
    assert_reads(hs_about_share_text(hs_binomial_estimate(0, 1000)), "under 0.69% (1 in 145)");
    assert_reads(hs_about_share_text(hs_binomial_estimate(1000, 1000)), "over 99.31%");
    assert_reads(hs_about_share_text(ESTIMATE(0, 0)), "0%");
}

static void
test_a_number_keeps_its_known_digits(G_GNUC_UNUSED void **state)
{
    assert_reads(hs_known_number_text(ESTIMATE(1234.5, 60), 1), "1,200");
    assert_reads(hs_known_number_text(ESTIMATE(4.4987, 0.005), 3), "4.50");
    assert_reads(hs_known_number_text(ESTIMATE(9.9987, 0), 1), "10.0");
    assert_reads(hs_known_number_text(ESTIMATE(-0.031, 0.01), 3), "-0.03");
    assert_reads(hs_known_number_text(ESTIMATE(-0.003, 0.02), 3), "0.00");
    assert_reads(hs_known_number_text(ESTIMATE(14, 30), 1), "10");
    assert_reads(hs_known_number_text(ESTIMATE(1234.5, NAN), 1), "1,200");
    assert_reads(hs_known_number_text(ESTIMATE(0, 0), 0), "0");
}

static void
test_errors_follow_the_textbook(G_GNUC_UNUSED void **state)
{
    assert_true(fabs(hs_binomial_estimate(20, 100).error - 0.04) < 1e-15);
    /* 1, 2 and 6 have the variance 7. */
    assert_true(fabs(hs_summed_estimate(9, 41, 3).error - sqrt(7.0 / 3)) < 1e-15);
    assert_true(isnan(hs_summed_estimate(9, 81, 1).error));
    hs_estimate_t either =
        hs_estimate_either(hs_binomial_estimate(5, 100), hs_binomial_estimate(15, 100));
    assert_true(fabs(either.error - 0.04) < 1e-15);
    assert_true(hs_estimate_difference(ESTIMATE(1, 3), ESTIMATE(1, 4)).error == 5);
}

static void
test_json_has_the_error_beside_the_figure(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_node_t) map = hs_node_new(HS_NODE_MAP);
    hs_json_estimate(map, "end", ESTIMATE(0.5, 0.25));
    hs_json_estimate(map, "fst", ESTIMATE(NAN, 0));
    assert_string_equal(hs_node_get(map, "end_standard_error")->text, "0.25");
    assert_string_equal(hs_node_get(map, "fst_standard_error")->text, "null");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_twelve_horses_give_one_digit),
        cmocka_unit_test(test_more_herds_give_more_digits),
        cmocka_unit_test(test_rounding_makes_no_none_or_all),
        cmocka_unit_test(test_never_seen_is_not_impossible),
        cmocka_unit_test(test_a_number_keeps_its_known_digits),
        cmocka_unit_test(test_errors_follow_the_textbook),
        cmocka_unit_test(test_json_has_the_error_beside_the_figure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
