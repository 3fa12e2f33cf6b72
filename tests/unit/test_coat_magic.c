#include "tests/support/coats.h"

#define BAY "agouti=A/a"
#define PINTO BAY "-tobiano=To/to"
#define EXTREME "-hued_pangare=Hpa/Hpa"
#define EWD "-extreme_white_dominant=EWD/n"

static const hs_patch_t BELLY = { HS_BODY, 0.3F, 0.7F, 0, 0 };

static double
hue_of(hs_tint_t tint)
{
    return atan2(sqrt(3) * (tint.green - tint.blue), 2.0 * tint.red - tint.green - tint.blue) *
           180 / G_PI;
}

static size_t
moved(const hs_painter_t *painter, const char *code, const char *other)
{
    const char *values = "hued_pangare=hue:200,expression:0/-";
    g_autofree hs_coat_t *a = hs_test_coat(painter, code, values, 1);
    g_autofree hs_coat_t *b = hs_test_coat(painter, other, values, 1);
    return hs_coat_moved(a, b);
}

static void
test_one_hue_lands_within_20_degrees_on_a_bay_and_on_a_cremello(void **state)
{
    for (int hue = 0; hue < 360; hue += 15) {
        g_autofree char *values = g_strdup_printf("hued_pangare=hue:%d,expression:0/-", hue);
        g_autofree hs_coat_t *bay = hs_test_coat(*state, BAY EXTREME, values, 1);
        g_autofree hs_coat_t *cremello =
            hs_test_coat(*state, "extension=e/e-matp=Cr/Cr" EXTREME, values, 1);
        double on_bay = hue_of(hs_test_mean(*state, bay, BELLY));
        double on_cremello = hue_of(hs_test_mean(*state, cremello, BELLY));
        assert_near(remainder(on_bay - hue, 360), 0, 20);
        assert_near(remainder(on_cremello - hue, 360), 0, 20);
        assert_near(remainder(on_bay - on_cremello, 360), 0, 20);
    }
}

static void
test_hued_pangare_moves_a_black_muzzle_86_percent_of_its_coverage(void **state)
{
    g_autofree hs_coat_t *coat =
        hs_test_coat(*state, "hued_pangare=Hpa/Hpa", "hued_pangare=hue:0,expression:0/-", 1);
    /* The red of hsl(0, 0.78, 0.58), and of black paint on a white horse. */
    const double target = 255 * (0.58 + 0.78 * 0.42), black = 34;
    for (int i = 0; i < HS_NUM_TEXELS; i++) {
        const hs_texel_t *texel = &((hs_painter_t *) *state)->mesh.texels[i];
        if (texel->part == HS_MUZZLE) {
            double coverage = hs_mealy_coverage(texel);
            assert_near(coverage, 0.87, 0.1301);
            assert_near(coat->texels[i].red,
                        texel->shading * (black + 0.86 * coverage * (target - black)), 1);
        }
    }
}

static void
test_two_hpa_copies_cover_more_than_one(void **state)
{
    size_t one = moved(*state, BAY, BAY "-hued_pangare=Hpa/n");
    assert_true(one > 500);
    assert_true(moved(*state, BAY, BAY EXTREME) > one + one / 10);
}

static void
test_both_pangares_paint_one_map_and_leave_mane_tail_ears_and_topline(void **state)
{
    g_autofree hs_coat_t *plain = hs_test_coat(*state, "extension=e/e", NULL, 1);
    g_autofree hs_coat_t *mealy = hs_test_coat(*state, "extension=e/e-pangare=Pa2/Pa2", NULL, 1);
    g_autofree hs_coat_t *hued =
        hs_test_coat(*state, "extension=e/e" EXTREME, "hued_pangare=hue:200/-", 1);
    for (int i = 0; i < HS_NUM_TEXELS; i++) {
        const hs_texel_t *texel = &((hs_painter_t *) *state)->mesh.texels[i];
        float coverage = hs_is_eye(texel) ? 0 : hs_mealy_coverage(texel);
        bool topline =
            texel->side == HS_FACE_TOP && (texel->part == HS_BODY || texel->part == HS_NECK);
        if (hs_is_long_hair(texel) || texel->part == HS_EAR || topline) {
            assert_true(coverage == 0);
        }
        if (coverage == 0 || coverage > 0.1F) {
            assert_int_equal(mealy->texels[i].blue != plain->texels[i].blue, coverage > 0);
            assert_int_equal(hued->texels[i].blue != plain->texels[i].blue, coverage > 0);
        }
    }
}

static void
test_the_copy_with_the_higher_priority_gives_the_hue(void **state)
{
    g_autofree hs_coat_t *first =
        hs_test_coat(*state, BAY EXTREME, "hued_pangare=p:9,hue:120/p:2,hue:240", 1);
    g_autofree hs_coat_t *second =
        hs_test_coat(*state, BAY EXTREME, "hued_pangare=p:2,hue:120/p:9,hue:240", 1);
    assert_near(hue_of(hs_test_mean(*state, first, BELLY)), 120, 20);
    assert_near(hue_of(hs_test_mean(*state, second, BELLY)), 240 - 360, 20);
}

static void
test_dhampir_and_magic_white_replace_whatever_is_under_them(void **state)
{
    assert_int_equal(moved(*state, "dhampir=Dhmp/Dhmp", PINTO "-matp=Cr/N-dhampir=Dhmp/Dhmp"), 0);
    assert_int_equal(moved(*state, "kit=W4/N", "magic_white=Wm/Wm"), 8); /* blue irises */
    assert_in_range(moved(*state, BAY, BAY "-dhampir=Dhmp/n"), 8, 16);
}

static void
test_hued_pangare_paints_over_dhampir_unless_white_is_final(void **state)
{
    assert_true(moved(*state, "dhampir=Dhmp/Dhmp", "dhampir=Dhmp/Dhmp" EXTREME) > 1000);
    assert_int_equal(moved(*state, "dhampir=Dhmp/Dhmp", "dhampir=Dhmp/Dhmp" EXTREME EWD), 0);
}

static void
test_extreme_white_dominant_paints_nothing_and_guards_only_white(void **state)
{
    assert_int_equal(moved(*state, PINTO, PINTO EWD), 0);
    assert_int_equal(moved(*state, BAY EXTREME, BAY EXTREME EWD), 0);
    size_t guarded = moved(*state, PINTO, PINTO EXTREME EWD);
    assert_in_range(guarded, 100, moved(*state, PINTO, PINTO EXTREME) - 100);
    assert_int_equal(moved(*state, PINTO, PINTO "-voided=Vd/n" EWD), 0);
}

static void
test_the_four_modifiers_do_nothing_without_white(void **state)
{
    const char *modifiers[] = { "-voided=Vd/n", "-opalized=Opl/n", "-fielded=Fld/n",
                                "-yalia=Yal/n" };
    g_autofree hs_coat_t *bay = hs_test_coat(*state, BAY, NULL, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++) {
        g_autofree char *solid = g_strconcat(BAY, modifiers[i], NULL);
        g_autofree char *pinto = g_strconcat(PINTO, modifiers[i], NULL);
        g_autofree hs_coat_t *coat = hs_test_coat(*state, solid, NULL, 1);
        assert_memory_equal(coat, bay, sizeof *coat);
        assert_true(moved(*state, PINTO, pinto) > 200);
    }
    assert_int_equal(
        moved(*state, "extension=e/e-matp=Cr/Cr", "extension=e/e-matp=Cr/Cr-voided=Vd/n"), 0);
}

static void
test_voided_white_is_black_with_a_shadow_floor(void **state)
{
    g_autofree hs_coat_t *coat = hs_test_coat(*state, "kit=W4/N-voided=Vd/n", NULL, 1);
    assert_near(hs_test_mean(*state, coat, WHOLE(HS_BODY)).red, 20, 1);
}

static void
test_an_icon_falls_through_to_the_backdrop_that_shows_the_gene(void **state)
{
    const char *cases[][2] = { { "agouti", "bay" },     { "hued_pangare", "bay" },
                               { "voided", "tobiano" }, { "flaxen", "chestnut" },
                               { "patn1", "leopard" },  { "extreme_white_dominant", NULL } };
    g_autofree hs_icon_t *icon = g_new(hs_icon_t, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const hs_gene_t *gene =
            hs_catalogue_find(((hs_painter_t *) *state)->catalogue, cases[i][0]);
        assert_int_equal(hs_icon_render(icon, *state, gene), cases[i][1] != NULL);
        if (cases[i][1] != NULL) {
            assert_string_equal(icon->backdrop, cases[i][1]);
        }
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_one_hue_lands_within_20_degrees_on_a_bay_and_on_a_cremello),
        cmocka_unit_test(test_hued_pangare_moves_a_black_muzzle_86_percent_of_its_coverage),
        cmocka_unit_test(test_two_hpa_copies_cover_more_than_one),
        cmocka_unit_test(test_both_pangares_paint_one_map_and_leave_mane_tail_ears_and_topline),
        cmocka_unit_test(test_the_copy_with_the_higher_priority_gives_the_hue),
        cmocka_unit_test(test_dhampir_and_magic_white_replace_whatever_is_under_them),
        cmocka_unit_test(test_hued_pangare_paints_over_dhampir_unless_white_is_final),
        cmocka_unit_test(test_extreme_white_dominant_paints_nothing_and_guards_only_white),
        cmocka_unit_test(test_the_four_modifiers_do_nothing_without_white),
        cmocka_unit_test(test_voided_white_is_black_with_a_shadow_floor),
        cmocka_unit_test(test_an_icon_falls_through_to_the_backdrop_that_shows_the_gene),
    };
    return cmocka_run_group_tests(tests, hs_test_painter_setup, hs_test_painter_teardown);
}
