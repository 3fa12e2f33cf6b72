#include "tests/support/support.h"

#include "core/text/estimate.h"

#include <math.h>

#define assert_reads(phrase, words) assert_string_equal((phrase).text, words)

static void
test_only_a_rare_horse_is_one_in_so_many(G_GNUC_UNUSED void **state)
{
    assert_reads(hs_share_text(0.0012), "0.12% (1 in 833)");
    assert_reads(hs_share_text(0.00006), "0.006% (1 in 16,667)");
    assert_reads(hs_share_text(0.1), "10% (1 in 10)");
    assert_reads(hs_share_text(0.1004), "10% (1 in 10)");
    assert_reads(hs_share_text(0.125), "12.5%");
    assert_reads(hs_share_text(0.82), "82%");
    assert_reads(hs_about_share_text((hs_estimate_t){ 0.02, 0.0001 }), "about 2% (1 in 50)");
}

static void
test_only_none_and_all_read_so(G_GNUC_UNUSED void **state)
{
    assert_reads(hs_share_text(0), "0%");
    assert_reads(hs_share_text(1), "100%");
    assert_reads(hs_share_text(0.99999), "99.999%");
    assert_reads(hs_share_text(2e-30), "almost 0% (under 1 in 10^29)");
    for (int power = 1; power <= 53; power++) {
        assert_string_not_equal(hs_percent_text(ldexp(1, -power)).text, "0%");
        assert_string_not_equal(hs_percent_text(1 - ldexp(1, -power)).text, "100%");
    }
    assert_reads(hs_share_text(hs_summed_share(0.7 + 0.2 + 0.1)), "100%");
}

static void
test_rounding_error_does_not_change_the_words(G_GNUC_UNUSED void **state)
{
    for (int side = 0; side < 2; side++) {
        assert_reads(hs_share_text(nextafter(0.0625, side)), "6.3% (1 in 16)");
        assert_reads(hs_share_text(nextafter(0.08, side)), "8% (1 in 13)");
        assert_reads(hs_share_text(nextafter(0.1, side)), "10% (1 in 10)");
        assert_reads(hs_share_text(nextafter(0.01, side)), "1% (1 in 100)");
    }
}

static void
test_a_bound_is_rounded_outwards(G_GNUC_UNUSED void **state)
{
    assert_reads(hs_lower_bound_text(0.9499), "94.9%");
    assert_reads(hs_lower_bound_text(0.95), "95%");
    assert_reads(hs_chance_text((hs_chance_t){ 0, 0, 0.00191, false, 0.0003 }),
                 "under 0.2% (1 in 500)");
    assert_reads(hs_chance_text((hs_chance_t){ 1, 0.99809, 1, false, 0.0003 }), "over 99.8%");
}

static void
test_ends_that_differ_read_differently(G_GNUC_UNUSED void **state)
{
    assert_reads(hs_span_text(0.00119, " to ", 0.00121), "0.119% to 0.121%");
    assert_reads(hs_span_text(0.3, " to ", 0.1 + 0.2), "30%");
    assert_reads(hs_between_text(0.02, 0.3, NULL), "between 2% and 30%");
    assert_reads(hs_between_text(0.01, 0.02, NULL), "between 1% and 2% (1 in 100 to 1 in 50)");
    assert_reads(hs_between_text(0.2, 0.3001, (double[]){ 0.2, 0.3 }), "between 20% and 30.01%");
    assert_reads(hs_between_text(0, 0, NULL), "exactly 0%");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_only_a_rare_horse_is_one_in_so_many),
        cmocka_unit_test(test_only_none_and_all_read_so),
        cmocka_unit_test(test_rounding_error_does_not_change_the_words),
        cmocka_unit_test(test_a_bound_is_rounded_outwards),
        cmocka_unit_test(test_ends_that_differ_read_differently),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
