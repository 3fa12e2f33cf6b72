#include "tests/support/coats.h"

enum { SEEDS = 12 };

static const hs_patch_t BACK = { HS_BODY, 0, 1, 1, 1 };
static const hs_patch_t CANNONS = { HS_LEG, 0, 1, 0, 0.35F };
static const hs_patch_t CROUP = { HS_BODY, 0, 0.3F, 0.7F, 1 };
static const hs_patch_t SHOULDER = { HS_BODY, 0.8F, 1, 0, 1 };

/* The mean share of the patch that is white, over several horses. */
static double
white(const hs_painter_t *painter, const char *code, hs_patch_t patch)
{
    double sum = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        g_autofree hs_coat_t *coat = hs_test_coat(painter, code, NULL, seed);
        sum += hs_test_white_share(painter, coat, patch);
    }
    return sum / SEEDS;
}

static void
assert_whiter_in_order(const hs_painter_t *painter, const char *const *codes)
{
    double last = 0;
    for (; *codes != NULL; codes++) {
        double sum = white(painter, *codes, WHOLE(HS_BODY)) + white(painter, *codes, WHOLE(HS_LEG));
        assert_true(sum > last);
        last = sum;
    }
}

static void
test_tobiano_crosses_the_back_and_whitens_the_legs_but_not_the_head(void **state)
{
    assert_true(white(*state, "tobiano=To/to", BACK) > 0.3);
    assert_true(white(*state, "tobiano=To/to", CANNONS) > 0.9);
    assert_near(white(*state, "tobiano=To/to", WHOLE(HS_HEAD)), 0, 0);
}

static void
test_frame_whitens_the_sides_and_face_and_never_crosses_the_back(void **state)
{
    assert_near(white(*state, "ednrb=O/N", BACK), 0, 0);
    assert_near(white(*state, "ednrb=O/N", WHOLE(HS_TAIL)), 0, 0);
    assert_true(white(*state, "ednrb=O/N", WHOLE(HS_BODY)) > 0.1);
    assert_true(white(*state, "ednrb=O/N", WHOLE(HS_MUZZLE)) > 0.3);
}

static void
test_lethal_and_dominant_white_are_white_all_over(void **state)
{
    for (hs_region_t part = HS_BODY; part <= HS_LEG; part++) {
        assert_near(white(*state, "ednrb=O/O", WHOLE(part)), 1, 0);
        assert_near(white(*state, "kit=W2/N", WHOLE(part)), 1, 0);
    }
}

static void
test_the_kit_series_splash_and_markings_grow_whiter_in_order(void **state)
{
    assert_whiter_in_order(*state,
                           (const char *[]){ "kit=W20/N", "kit=W20/W20", "kit=SB1/N", "kit=W5/N",
                                             "kit=W13/N", "kit=SB1/SB1", NULL });
    assert_whiter_in_order(
        *state, (const char *[]){ "mitf=SW1/N", "mitf=SW5/N", "mitf=SW3/N", "mitf=SW3/SW1", NULL });
    assert_whiter_in_order(*state, (const char *[]){ "markings=M1/m", "markings=M2/m",
                                                     "markings=M2/M1", "markings=M2/M2", NULL });
    assert_true(white(*state, "kit=SB1/SB1", WHOLE(HS_BODY)) > 0.9);
    assert_near(white(*state, "kit=SB1/SB1", WHOLE(HS_EAR)), 0, 0);
}

static void
test_splash_climbs_higher_on_a_horse_that_already_has_white(void **state)
{
    const hs_patch_t forearms = { HS_LEG, 0, 1, 0.8F, 0.95F };
    assert_near(white(*state, "mitf=SW1/N", forearms), 0, 0);
    assert_near(white(*state, "ednrb=O/N", forearms), 0, 0);
    assert_true(white(*state, "ednrb=O/N-mitf=SW1/N", forearms) > 0.1);
}

static void
test_a_roan_keeps_a_dark_head_tail_and_lower_legs(void **state)
{
    g_autofree hs_coat_t *black = hs_test_coat(*state, "", NULL, 1);
    g_autofree hs_coat_t *roan = hs_test_coat(*state, "roan=Rn/rn", NULL, 1);
    const hs_patch_t solid[] = { WHOLE(HS_HEAD), WHOLE(HS_MANE), WHOLE(HS_TAIL), CANNONS };
    for (size_t i = 0; i < G_N_ELEMENTS(solid); i++) {
        assert_near(hs_test_mean(*state, roan, solid[i]).red,
                    hs_test_mean(*state, black, solid[i]).red, 0);
    }
    assert_true(hs_test_mean(*state, roan, CROUP).red > 100);
}

static void
test_rabicano_marks_only_the_barrel_and_tail(void **state)
{
    g_autofree hs_coat_t *black = hs_test_coat(*state, "", NULL, 1);
    g_autofree hs_coat_t *ticked =
        hs_test_coat(*state, "rabicano=Rb/rb", "rabicano=expression:1/-", 1);
    for (hs_region_t part = HS_BODY; part <= HS_LEG; part++) {
        assert_int_equal(hs_test_mean(*state, ticked, WHOLE(part)).red >
                             hs_test_mean(*state, black, WHOLE(part)).red,
                         part == HS_BODY || part == HS_TAIL);
    }
}

static void
test_a_second_lp_copy_takes_the_spots_off_a_leopard_and_a_blanket(void **state)
{
    double leopard = white(*state, "leopard=LP/lp-patn1=PATN1/n", WHOLE(HS_BODY));
    assert_true(leopard > 0.6 && leopard < 0.9);
    assert_true(white(*state, "leopard=LP/LP-patn1=PATN1/n", WHOLE(HS_BODY)) > 0.95);
    double blanket = white(*state, "leopard=LP/lp-patn2=PATN2/n", CROUP);
    assert_true(blanket > 0.6 && blanket < 0.9);
    assert_true(white(*state, "leopard=LP/LP-patn2=PATN2/n", CROUP) > 0.95);
    assert_near(white(*state, "leopard=LP/LP-patn2=PATN2/n", SHOULDER), 0, 0);
    assert_near(white(*state, "patn1=PATN1/PATN1", WHOLE(HS_BODY)), 0, 0);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_tobiano_crosses_the_back_and_whitens_the_legs_but_not_the_head),
        cmocka_unit_test(test_frame_whitens_the_sides_and_face_and_never_crosses_the_back),
        cmocka_unit_test(test_lethal_and_dominant_white_are_white_all_over),
        cmocka_unit_test(test_the_kit_series_splash_and_markings_grow_whiter_in_order),
        cmocka_unit_test(test_splash_climbs_higher_on_a_horse_that_already_has_white),
        cmocka_unit_test(test_a_roan_keeps_a_dark_head_tail_and_lower_legs),
        cmocka_unit_test(test_rabicano_marks_only_the_barrel_and_tail),
        cmocka_unit_test(test_a_second_lp_copy_takes_the_spots_off_a_leopard_and_a_blanket),
    };
    return cmocka_run_group_tests(tests, hs_test_painter_setup, hs_test_painter_teardown);
}
