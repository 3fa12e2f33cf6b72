#include "core/coat/portrait.h"
#include "core/stable/game_code.h"
#include "tests/support/coats.h"

#define BAY "agouti=A/A-extension=E/e"
#define SEAL "agouti=A/a-extension=E/E-shade=ShD/ShD"
#define CHESTNUT "extension=e/e"
#define ROLL_AT_ZERO "agouti=shade:0,leg_jitter:1/shade:0,leg_jitter:1"

static const hs_patch_t BARREL = { HS_BODY, 0.4F, 0.6F, 0.5F, 0.9F };
static const hs_patch_t BELLY = { HS_BODY, 0.3F, 0.7F, 0, 0.06F };
static const hs_patch_t NOSE = { HS_MUZZLE, 0.8F, 1, 0, 1 };
static const hs_patch_t PASTERNS = { HS_LEG, 0, 1, 0, 0.12F };

static hs_tint_t
colour_of(const hs_painter_t *painter, const char *code, hs_patch_t patch)
{
    g_autofree hs_coat_t *coat = hs_test_coat(painter, code, ROLL_AT_ZERO, 1);
    return hs_test_mean(painter, coat, patch);
}

static double
lightness_of(const hs_painter_t *painter, const char *code, hs_patch_t patch)
{
    return hs_test_lightness(colour_of(painter, code, patch));
}

static bool
is_jet(hs_tint_t tint)
{
    return tint.red < 40 && tint.red - tint.blue < 4;
}

static void
assert_same_coat(const hs_painter_t *painter, const char *code, const char *other)
{
    g_autofree hs_coat_t *a = hs_test_coat(painter, code, NULL, 1);
    g_autofree hs_coat_t *b = hs_test_coat(painter, other, NULL, 1);
    assert_memory_equal(a, b, sizeof *a);
}

static void
test_every_texel_has_its_own_place_on_the_sheet(void **state)
{
    const hs_mesh_t *body = &((hs_painter_t *) *state)->mesh;
    int eyes = 0;
    for (int i = 0; i < HS_NUM_TEXELS; i++) {
        assert_int_equal(body->on_sheet[body->texels[i].row][body->texels[i].column], i);
        eyes += hs_is_eye(&body->texels[i]);
    }
    assert_int_equal(eyes, 2 * (4 + 4));
}

static void
test_only_the_inside_of_a_leg_is_medial(void **state)
{
    const hs_texel_t *texels = ((hs_painter_t *) *state)->mesh.texels;
    for (const hs_texel_t *texel = texels; texel < texels + HS_NUM_TEXELS; texel++) {
        assert_int_equal(texel->medial == 1, texel->part == HS_LEG && fabsf(texel->at.z) == 1);
        assert_int_equal(texel->medial == 0, texel->part != HS_LEG || fabsf(texel->at.z) == 5);
    }
}

static void
test_the_middle_bay_has_a_body_black_of_0_32(G_GNUC_UNUSED void **state)
{
    const double expected[3][4] = { { 0.10, 0.15, 0.04, 0 },
                                    { 0.32, 0.55, 0.195, 0 },
                                    { 0.82, 0.95, 0.66, 1 } };
    for (int i = 0; i < 3; i++) {
        hs_bay_t bay = hs_bay((float) i / 2);
        assert_near(bay.body_black, expected[i][0], 1e-7);
        assert_near(bay.leg_height, expected[i][1], 1e-7);
        assert_near(bay.face_height, expected[i][2], 1e-7);
        assert_near(bay.soft_points, expected[i][3], 1e-7);
    }
}

static void
test_the_four_bays_darken_in_order(void **state)
{
    const char *codes[] = { BAY "-shade=ShL/ShL", BAY, BAY "-shade=ShD/ShD", SEAL };
    const char *ids[] = { "blood-bay", "bay", "liver-bay", "seal-brown" };
    const hs_catalogue_t *catalogue = ((hs_painter_t *) *state)->catalogue;
    double last = 255;
    for (int i = 0; i < 4; i++) {
        hs_horse_t horse;
        assert_true(hs_horse_read_code(&horse, catalogue, codes[i], NULL, NULL));
        assert_string_equal(hs_horse_outcome(&horse, hs_catalogue_find(catalogue, "agouti"))->id,
                            ids[i]);
        double lightness = lightness_of(*state, codes[i], BARREL);
        assert_true(lightness < last - 5);
        last = lightness;
    }
}

/* Over its hair and the rolls of its shade. */
static hs_tint_t
usual_colour(const hs_painter_t *painter, const char *code, hs_patch_t patch)
{
    hs_tint_t mean = { 0 };
    for (int seed = 1; seed <= 20; seed++) {
        g_autofree hs_coat_t *coat = hs_test_coat(painter, code, NULL, seed);
        mean = hs_tint_mix(mean, hs_test_mean(painter, coat, patch), 1 / (float) seed);
    }
    return mean;
}

static float
distance(hs_tint_t a, hs_tint_t b)
{
    return hs_length(hs_length(a.red - b.red, a.green - b.green), a.blue - b.blue);
}

static void
test_a_seal_brown_is_on_average_nearer_a_black_than_a_liver_bay(void **state)
{
    const char *seals[] = { SEAL, "agouti=A/A-extension=E/E-shade=ShD/ShD",
                            "agouti=A/a-extension=E/e-shade=ShD/ShD" };
    const char *liver = "agouti=A/A-extension=E/E-shade=ShD/Sh"; /* the middle of its scores */
    hs_tint_t body = { 0 };
    for (size_t i = 0; i < G_N_ELEMENTS(seals); i++) {
        /* Away from the soft points, that holds for each genotype. */
        hs_tint_t barrel = usual_colour(*state, seals[i], BARREL);
        assert_true(distance(barrel, usual_colour(*state, "", BARREL)) <
                    distance(barrel, usual_colour(*state, liver, BARREL)));
        body =
            hs_tint_mix(body, usual_colour(*state, seals[i], WHOLE(HS_BODY)), 1 / (float) (i + 1));
    }
    assert_true(distance(body, usual_colour(*state, "", WHOLE(HS_BODY))) <
                distance(body, usual_colour(*state, liver, WHOLE(HS_BODY))));
}

static void
test_a_blood_bays_points_fade_without_a_gold_fringe(void **state)
{
    g_autofree hs_coat_t *coat = hs_test_coat(*state, BAY "-shade=ShL/ShL", ROLL_AT_ZERO, 1);
    hs_tint_t body = hs_test_mean(*state, coat, BARREL);
    for (int i = 0; i < HS_NUM_TEXELS; i++) {
        hs_rgb_t seen = coat->texels[i];
        /* Gold has more green over its blue than red has. */
        assert_true(seen.green - seen.blue <= body.green - body.blue + 2);
    }
}

static void
test_a_seals_muzzle_and_elbow_are_tan_where_a_bays_muzzle_is_black(void **state)
{
    const hs_patch_t elbow = { HS_BODY, 0.75F, 0.85F, 0.02F, 0.15F };
    assert_true(is_jet(colour_of(*state, BAY, NOSE)));
    hs_tint_t tan = colour_of(*state, SEAL, NOSE);
    assert_true(tan.red > 100 && tan.red > tan.green && tan.green > tan.blue);
    assert_true(colour_of(*state, SEAL, elbow).red > colour_of(*state, SEAL, BARREL).red + 40);
}

static void
test_a_seals_legs_are_tan_only_on_the_inside(void **state)
{
    g_autofree hs_coat_t *coat = hs_test_coat(*state, SEAL, ROLL_AT_ZERO, 1);
    const hs_texel_t *texels = ((hs_painter_t *) *state)->mesh.texels;
    for (int i = 0; i < HS_NUM_TEXELS; i++) {
        if (texels[i].part == HS_LEG && texels[i].fy > 0.9F && texels[i].medial != 0.5F) {
            assert_int_equal(coat->texels[i].red > 70, texels[i].medial == 1);
        }
    }
}

static void
test_even_the_reddest_bay_is_black_to_the_hoof_floor(void **state)
{
    g_autofree hs_coat_t *coat =
        hs_test_coat(*state, BAY "-shade=ShL/ShL", "agouti=shade:-0.75,leg_jitter:0.86/-", 1);
    assert_true(is_jet(hs_test_mean(*state, coat, PASTERNS)));
    assert_false(is_jet(hs_test_mean(*state, coat, (hs_patch_t){ HS_LEG, 0, 1, 0.15F, 0.2F })));
}

static void
test_each_leg_of_a_bay_has_its_own_draw(void **state)
{
    g_autofree hs_coat_t *even = hs_test_coat(*state, BAY, ROLL_AT_ZERO, 1);
    g_autofree hs_coat_t *odd =
        hs_test_coat(*state, BAY, "agouti=shade:0,leg_jitter:[1|1|1.14|1]/-", 1);
    assert_true(hs_coat_moved(even, odd) > 0);
    for (int i = 0; i < HS_NUM_TEXELS; i++) {
        const hs_texel_t *texel = &((hs_painter_t *) *state)->mesh.texels[i];
        if (texel->part != HS_LEG || texel->at.x > 12 || texel->at.z > 0) {
            assert_memory_equal(&even->texels[i], &odd->texels[i], sizeof(hs_rgb_t));
        }
    }
}

static void
test_agouti_and_silver_change_no_texel_of_a_chestnut(void **state)
{
    assert_same_coat(*state, CHESTNUT, CHESTNUT "-agouti=A/A");
    assert_same_coat(*state, CHESTNUT, CHESTNUT "-agouti=A/a-shade=ShD/ShD");
    assert_same_coat(*state, CHESTNUT, CHESTNUT "-silver=Z/z");
}

static void
test_a_plain_black_hides_sooty_pangare_and_primitive_marks(void **state)
{
    assert_same_coat(*state, "", "sooty=S2/S2-pangare=Pa2/Pa2-dun=d1/d1");
}

static void
test_a_diluted_bays_points_are_brown_and_not_jet(void **state)
{
    assert_true(is_jet(colour_of(*state, BAY, WHOLE(HS_TAIL))));
    const char *codes[] = { BAY "-matp=Cr/N", BAY "-matp=Cr/Cr", BAY "-matp=prl/prl",
                            BAY "-champagne=Ch/c", BAY "-silver=Z/z" };
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++) {
        hs_tint_t tail = colour_of(*state, codes[i], WHOLE(HS_TAIL));
        hs_tint_t legs = colour_of(*state, codes[i], PASTERNS);
        assert_true(tail.red > 52 && tail.red > tail.blue + 15);
        assert_true(legs.red > 52 && legs.red > legs.blue + 15);
    }
}

static void
test_dun_dilutes_a_seals_muzzle_as_body_and_spares_its_black_points(void **state)
{
    assert_true(lightness_of(*state, SEAL "-dun=D/d2", NOSE) >
                lightness_of(*state, SEAL, NOSE) + 20);
    assert_true(lightness_of(*state, SEAL "-silver=Z/z", NOSE) >
                lightness_of(*state, SEAL, NOSE) + 5);
    assert_true(is_jet(colour_of(*state, BAY "-dun=D/d2", NOSE)));
    assert_true(is_jet(colour_of(*state, BAY "-dun=D/d2", PASTERNS)));
}

static void
test_every_dun_has_a_dorsal_stripe(void **state)
{
    const char *codes[] = { "dun=D/d2", CHESTNUT "-dun=D/d2", BAY "-dun=D/d2", BAY "-dun=d1/d2" };
    const hs_texel_t *texels = ((hs_painter_t *) *state)->mesh.texels;
    for (size_t c = 0; c < G_N_ELEMENTS(codes); c++) {
        g_autofree hs_coat_t *coat = hs_test_coat(*state, codes[c], NULL, c);
        double barrel = hs_test_mean(*state, coat, BARREL).red;
        for (int i = 0; i < HS_NUM_TEXELS; i++) {
            if (texels[i].part == HS_BODY && texels[i].side == HS_FACE_TOP &&
                fabsf(texels[i].at.z) < 0.3F) {
                assert_true(coat->texels[i].red < barrel - 15);
            }
        }
    }
}

static void
test_palomino_flaxen_and_silver_manes_are_paler_than_the_body(void **state)
{
    const char *codes[] = { CHESTNUT "-matp=Cr/N", CHESTNUT "-flaxen=Fl2/Fl1", "silver=Z/z" };
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++) {
        assert_true(lightness_of(*state, codes[i], WHOLE(HS_MANE)) >
                    lightness_of(*state, codes[i], BARREL) + 20);
    }
}

static void
test_sooty_darkens_the_back_and_not_the_belly(void **state)
{
    assert_true(lightness_of(*state, BAY "-sooty=S2/S1", BARREL) <
                lightness_of(*state, BAY, BARREL) - 10);
    assert_near(lightness_of(*state, BAY "-sooty=S2/S1", BELLY), lightness_of(*state, BAY, BELLY),
                0);
}

static void
test_a_young_grey_that_retains_its_points_has_darker_legs(void **state)
{
    g_autofree hs_coat_t *kept =
        hs_test_coat(*state, BAY "-grey=G3/N", "grey=progress:0.1,point_retention:1/-", 1);
    g_autofree hs_coat_t *lost =
        hs_test_coat(*state, BAY "-grey=G3/N", "grey=progress:0.1,point_retention:0/-", 1);
    g_autofree hs_coat_t *old = hs_test_coat(*state, BAY "-grey=G3/N", "grey=progress:1/-", 1);
    assert_true(hs_test_mean(*state, kept, PASTERNS).red <
                hs_test_mean(*state, lost, PASTERNS).red - 30);
    assert_near(hs_test_mean(*state, kept, BARREL).red, hs_test_mean(*state, lost, BARREL).red, 0);
    assert_true(hs_test_mean(*state, old, BARREL).blue > 210);
}

static void
test_typical_colours_run_from_black_to_white(void **state)
{
    const char *ids[] = { "black", "bay", "chestnut", "buckskin", "palomino", "cremello", "white" };
    const hs_classification_t *colour = &((hs_painter_t *) *state)->catalogue->colour;
    double last = 0;
    size_t found = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        for (size_t o = 0; o < colour->num_outcomes; o++) {
            if (strcmp(colour->outcomes[o].id, ids[i]) == 0) {
                hs_rgb_t rgb = hs_typical_colour(*state, &colour->outcomes[o]);
                double lightness = hs_test_lightness((hs_tint_t){ rgb.red, rgb.green, rgb.blue });
                assert_true(lightness > last);
                last = lightness;
                found++;
            }
        }
    }
    assert_int_equal(found, G_N_ELEMENTS(ids));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_texel_has_its_own_place_on_the_sheet),
        cmocka_unit_test(test_only_the_inside_of_a_leg_is_medial),
        cmocka_unit_test(test_the_middle_bay_has_a_body_black_of_0_32),
        cmocka_unit_test(test_the_four_bays_darken_in_order),
        cmocka_unit_test(test_a_seal_brown_is_on_average_nearer_a_black_than_a_liver_bay),
        cmocka_unit_test(test_a_blood_bays_points_fade_without_a_gold_fringe),
        cmocka_unit_test(test_a_seals_muzzle_and_elbow_are_tan_where_a_bays_muzzle_is_black),
        cmocka_unit_test(test_a_seals_legs_are_tan_only_on_the_inside),
        cmocka_unit_test(test_even_the_reddest_bay_is_black_to_the_hoof_floor),
        cmocka_unit_test(test_each_leg_of_a_bay_has_its_own_draw),
        cmocka_unit_test(test_agouti_and_silver_change_no_texel_of_a_chestnut),
        cmocka_unit_test(test_a_plain_black_hides_sooty_pangare_and_primitive_marks),
        cmocka_unit_test(test_a_diluted_bays_points_are_brown_and_not_jet),
        cmocka_unit_test(test_dun_dilutes_a_seals_muzzle_as_body_and_spares_its_black_points),
        cmocka_unit_test(test_every_dun_has_a_dorsal_stripe),
        cmocka_unit_test(test_palomino_flaxen_and_silver_manes_are_paler_than_the_body),
        cmocka_unit_test(test_sooty_darkens_the_back_and_not_the_belly),
        cmocka_unit_test(test_a_young_grey_that_retains_its_points_has_darker_legs),
        cmocka_unit_test(test_typical_colours_run_from_black_to_white),
    };
    return cmocka_run_group_tests(tests, hs_test_painter_setup, hs_test_painter_teardown);
}
