#include "tests/support/support.h"

#include "analysis/export/share_digits.h"

#include <math.h>

static void
assert_as_printed(double share)
{
    char ours[G_ASCII_DTOSTR_BUF_SIZE], printed[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(printed, sizeof printed, "%.15g", share);
    if (g_ascii_strtod(printed, NULL) != share) {
        g_ascii_formatd(printed, sizeof printed, "%.17g", share);
    }
    assert_int_equal(hs_share_digits(ours, share), share > 1e-6 && share < 1);
    if (share > 1e-6 && share < 1) {
        assert_string_equal(ours, printed);
    }
}

static void
assert_neighbours_as_printed(double share)
{
    double below = share, above = share;
    for (int step = 0; step < 8; step++) {
        assert_as_printed(below);
        assert_as_printed(above);
        below = nextafter(below, 0);
        above = nextafter(above, 2);
    }
}

static void
test_shares_have_the_digits_that_printf_gives(G_GNUC_UNUSED void **state)
{
    for (int power = 0; power <= 7; power++) {
        for (int count = 1; count < 100; count++) {
            assert_neighbours_as_printed(count / pow(10, power));
        }
    }
    /* These include shares whose eighteenth digit is their last, and a 5. */
    for (int count = 1; count < 2000; count++) {
        for (int power = 18; power <= 23; power++) {
            assert_as_printed(ldexp(count, -power));
            assert_as_printed(ldexp(30000 + count, -power));
        }
    }
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int i = 0; i < 50000; i++) {
        assert_as_printed(pow(10, g_rand_double_range(dice, -6.1, 0)));
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_shares_have_the_digits_that_printf_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
