#include "core/horse/body.h"
#include "core/horse/values.h"
#include "tests/support/catalogue_fixture.h"

#include <math.h>

enum { DRAWS = 20000 };

static void
body_numbers_add_first_and_multiply_after(void **state)
{
    const struct {
        const char *code;
        double numbers[HS_NUM_STATS];
    } cases[] = {
        { "", { 0.1875, 0.5, 22, 1, 5 } },
        { "mstn=C/C-lcorl=L/n-magic_speed=Swift/Vmp-magic_pull=Weak/n",
          { 0.2375 * 1.35, 0.52, 18, 1.05, 4.5 } },
        { "acan=D2/D3-b4galt7=d/d-hmga2=p/p-lcorl=n/n-shox=sa/sa-body_size=Big/Big",
          { 0.0615, 0.1, 4, 0.45 * 1.2, 5 } },
        { "magic_health=Vmp/n-magic_jump=Vmp/Vmp-magic_heat=Htol/Htol", { 0.1875, 1, 44, 1, 5 } },
        { "magic_speed=Sluggish/n-magic_jump=Springy/n-magic_health=Frail/Frail-body_size=Small/n",
          { 0.1875 * 0.9, 0.55, 22 * 0.8, 0.9, 5 } },
        { "dhampir=Dhmp/Dhmp", { 0.1875 * 1.5, 1, 66, 1, 5 } },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        hs_horse_t horse = hs_test_coded_horse(*state, cases[i].code);
        double numbers[HS_NUM_STATS];
        hs_test_body(&horse, *state, NULL, numbers);
        for (int stat = 0; stat < HS_NUM_STATS; stat++) {
            assert_near(numbers[stat], cases[i].numbers[stat], 1e-12);
        }
    }
}

static void
founders_and_drift_keep_the_games_means(void **state)
{
    const hs_gene_t *tobiano = hs_catalogue_find(*state, "tobiano");
    size_t cover = hs_gene_value(tobiano, "cover");
    hs_random_t random = hs_random_keyed(1, 0, 0, 0);
    double rolled = 0;

    for (int n = 0; n < DRAWS; n++) {
        rolled += hs_value_draw(tobiano, cover, NULL, &random) / DRAWS;
    }
    assert_near(rolled, 0.31 + 0.55 / 1.82, 0.005);
    assert_near(hs_value_mean_step(&tobiano->values[cover]), 0.0015 * 0.55, 1e-12);
    assert_near(tobiano->values[cover].ceiling, 0.86 + 8 * 0.55, 1e-12);
    assert_true(hs_allele_holds_values(tobiano, 0));
    assert_false(hs_allele_holds_values(tobiano, 1));
}

typedef struct {
    double least, mean, most;
} spread_t;

/* Founders' rolls of a value, in a breed whose only band is on `banded`. */
static spread_t
rolls_of(const hs_gene_t *gene, const char *value, const char *banded, double low, double high)
{
    g_autoptr(GArray) bands = g_array_new(false, false, sizeof(hs_band_t));
    g_array_append_vals(bands, &(hs_band_t){ gene, hs_gene_value(gene, banded), low, high, 0 }, 1);
    g_autofree hs_strain_t *strain = g_new0(hs_strain_t, 1);
    strain->bands = bands;
    hs_random_t random = hs_random_keyed(1, 0, 0, 0);
    spread_t spread = { INFINITY, 0, -INFINITY };
    for (int n = 0; n < DRAWS; n++) {
        double roll = hs_value_draw(gene, hs_gene_value(gene, value), strain, &random);
        spread = (spread_t){ fmin(spread.least, roll), spread.mean + roll / DRAWS,
                             fmax(spread.most, roll) };
    }
    return spread;
}

static void
a_band_gives_each_copy_an_even_draw_within_the_hard_clamp(void **state)
{
    const struct {
        const char *key, *value, *banded;
        double low, high;
        spread_t expected;
    } cases[] = {
        { "hued_pangare", "hue", "hue", 180, 220, { 180, 200, 220 } },
        { "hued_pangare", "hue", "hue", 42, 42, { 42, 42, 42 } },
        { "hued_pangare", "hue", "hue", 340, 400, { 340, 370, 400 } },
        { "hued_pangare", "hue", "expression", 0, 0, { 0, 180, 360 } },
        { "hued_pangare", "expression", "expression", 50, 60, { 6.8, 6.8, 6.8 } },
        { "tobiano", "cover", "cover", 0, 1, { 0, 0.5, 1 } },
        { "magic_heat", "delta", "delta", 0.3, 0.5, { 0.3, 0.4, 0.5 } },
        { "magic_heat", "delta", "delta", -1, 0, { 0.02, 0.02, 0.02 } },
        { "kit", "eye_wedge", "eye_wedge", 3, 5, { 3, 4, 5 } },
        { "kit", "eye_wedge", "eye_first", 0, 0, { 0, 5.5, 11 } },
        { "kit", "eye_first", "eye_first", 4, 9, { 1, 1, 1 } },
        { "eye_colour_left", "eye_chaos_r", "eye_chaos_r", 300, 400, { 255, 255, 255 } },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        spread_t expected = cases[i].expected;
        spread_t found = rolls_of(hs_catalogue_find(*state, cases[i].key), cases[i].value,
                                  cases[i].banded, cases[i].low, cases[i].high);
        double slack = 0.01 * (expected.most - expected.least) + 1e-9;
        assert_near(found.least, expected.least, slack);
        assert_near(found.mean, expected.mean, slack);
        assert_near(found.most, expected.most, slack);
    }
}

static void
a_founders_copies_share_the_distance_to_its_target_size(void **state)
{
    const hs_gene_t *size = hs_catalogue_find(*state, "body_size");
    g_autofree hs_strain_t *strain = g_new0(hs_strain_t, 1);
    strain->stats[HS_SIZE] = (hs_range_t){ true, 1.2, 1.5 };
    hs_random_t random = hs_random_keyed(1, 0, 0, 0);
    for (int n = 0; n < DRAWS; n++) {
        double deltas[2];
        hs_founder_deltas(size, hs_pair(0, 2), strain, &random, deltas);
        assert_near(deltas[0], 0.25, 0.05);
        assert_near(deltas[1], 0, 0);
        hs_founder_deltas(size, hs_pair(0, 0), strain, &random, deltas);
        assert_near(deltas[0] + deltas[1], 0.4, 0.1);
        assert_near(deltas[0] / (deltas[0] + deltas[1]), 0.5, 0.15);
    }
}

static void
a_heterozygote_shows_its_earlier_allele_and_a_homozygote_its_higher_priority(
    G_GNUC_UNUSED void **state)
{
    assert_int_equal(hs_shown_slot((hs_allele_t[]){ 1, 0 }, (uint32_t[]){ 9, 1 }), 1);
    assert_int_equal(hs_shown_slot((hs_allele_t[]){ 0, 0 }, (uint32_t[]){ 1, 9 }), 1);
    assert_int_equal(hs_shown_slot((hs_allele_t[]){ 0, 0 }, (uint32_t[]){ 5, 5 }), 0);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(body_numbers_add_first_and_multiply_after),
        cmocka_unit_test(founders_and_drift_keep_the_games_means),
        cmocka_unit_test(a_band_gives_each_copy_an_even_draw_within_the_hard_clamp),
        cmocka_unit_test(a_founders_copies_share_the_distance_to_its_target_size),
        cmocka_unit_test(
            a_heterozygote_shows_its_earlier_allele_and_a_homozygote_its_higher_priority),
    };
    return cmocka_run_group_tests(tests, hs_test_catalogue_setup, hs_test_catalogue_teardown);
}
