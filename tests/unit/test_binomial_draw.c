#include "tests/support/support.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "analysis/odds/binomial_draw.h"

enum { DRAWS = 100000 };

/* Kolmogorov's test, which a right draw fails less than once in a million. */
static void
assert_binomial(uint32_t trials, double chance)
{
    g_autofree uint32_t *seen = g_new0(uint32_t, trials + 1);
    hs_random_t random = hs_random_keyed(1, trials, 0, 0);
    for (int i = 0; i < DRAWS; i++) {
        uint64_t count = hs_draw_binomial(&random, trials, chance);
        assert_true(count <= trials);
        seen[count]++;
    }
    double up_to = 0;
    for (uint32_t count = 0; count <= trials; count++) {
        up_to += seen[count];
        if (seen[count] > 0) {
            assert_near(up_to / DRAWS, gsl_cdf_binomial_P(count, chance, trials),
                        2.7 / sqrt(DRAWS));
        }
    }
}

static void
test_carriers_among_foals_are_binomial(G_GNUC_UNUSED void **state)
{
    static const struct {
        uint32_t foals;
        double chance;
    } herds[] = { { 1, 0.3 },    { 7, 0 },       { 7, 1 },        { 47, 0.5 },   { 49, 0.5 },
                  { 300, 0.91 }, { 9000, 1e-5 }, { 9001, 0.003 }, { 20000, 0.4 } };
    for (size_t i = 0; i < G_N_ELEMENTS(herds); i++) {
        assert_binomial(herds[i].foals, herds[i].chance);
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_carriers_among_foals_are_binomial),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
