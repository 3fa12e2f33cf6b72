/* The class genes that show on the coat and in the eyes. */
#include "tests/support/coats.h"

#define WHITE_HORSE "extension=e/e-kit=W4/N"

static const hs_patch_t BARREL = { HS_BODY, 0, 0.25F, 0.3F, 1 };

/* The colour before the hair's shading, which darkens every channel alike. */
static void
assert_unshaded(const hs_painter_t *painter, const hs_coat_t *coat, hs_region_t part,
                hs_tint_t tint)
{
    for (size_t i = 0; i < HS_NUM_TEXELS; i++) {
        const hs_texel_t *texel = &painter->mesh.texels[i];
        if (hs_test_in_patch(texel, WHOLE(part))) {
            assert_near(coat->texels[i].red, tint.red * texel->shading, 1.1);
            assert_near(coat->texels[i].green, tint.green * texel->shading, 1.1);
            assert_near(coat->texels[i].blue, tint.blue * texel->shading, 1.1);
        }
    }
}

static void
test_a_solid_mane_goes_88_percent_of_the_way_to_its_copys_colour(void **state)
{
    g_autofree hs_coat_t *coat = hs_test_coat(*state, WHITE_HORSE "-mane_color=Mnsld/n",
                                              "mane_color=hair_r:0,hair_g:55,hair_b:255/-", 1);
    assert_unshaded(*state, coat, HS_MANE, (hs_tint_t){ 0.12F * 255, 255 - 0.88F * 200, 255 });
    assert_unshaded(*state, coat, HS_TAIL, hs_hex(0xFFFFFF));
}

static void
test_a_striped_copy_bands_the_solid_copys_tail_in_its_own_colour(void **state)
{
    g_autofree hs_coat_t *coat = hs_test_coat(
        *state, "tail_color=Tlsld/Tlstrp",
        "tail_color=hair_r:255,hair_g:0,hair_b:0/hair_r:0,hair_g:0,hair_b:255,duty:0.4", 1);
    int blue = 0, count = 0;
    for (size_t i = 0; i < HS_NUM_TEXELS; i++) {
        if (((hs_painter_t *) *state)->mesh.texels[i].part == HS_TAIL) {
            count++;
            blue += coat->texels[i].blue > coat->texels[i].red;
        }
    }
    assert_near((double) blue / count, 0.4, 0.15);
}

static void
test_a_zombies_hide_replaces_the_natural_coat_and_lies_under_all_magic(void **state)
{
    g_autofree hs_coat_t *plain = hs_test_coat(*state, "zombie=Zomb/Zomb", NULL, 1);
    g_autofree hs_coat_t *pinto = hs_test_coat(
        *state, "extension=e/e-tobiano=To/to-lut=Blupnk/Blupnk-voided=Vd/n-zombie=Zomb/Zomb", NULL,
        1);
    assert_memory_equal(plain, pinto, sizeof *plain);
    hs_tint_t hide = hs_test_mean(*state, plain, BARREL);
    assert_true(hide.green > hide.red + 15 && hide.green > hide.blue + 15);
    /* Its priority is 192, and the mane's 112. */
    g_autofree hs_coat_t *dyed = hs_test_coat(*state, "zombie=Zomb/Zomb-mane_color=Mnsld/n",
                                              "mane_color=hair_r:255,hair_g:0,hair_b:0/-", 1);
    assert_true(hs_test_mean(*state, dyed, WHOLE(HS_MANE)).red > 180);
}

static void
test_a_skeletons_bones_are_tinted_by_the_finished_coat(void **state)
{
    const char *opacities[] = { "skeleton=coat_opacity:0/-", "skeleton=coat_opacity:0.6/-" };
    for (int tinted = 0; tinted < 2; tinted++) {
        g_autofree hs_coat_t *plain =
            hs_test_coat(*state, WHITE_HORSE "-skeleton=Skel/Skel", opacities[tinted], 1);
        g_autofree hs_coat_t *shadowed = hs_test_coat(
            *state, WHITE_HORSE "-skeleton=Skel/Skel-shadowcreature=Shc/Shc", opacities[tinted], 1);
        double darker = hs_test_mean(*state, plain, WHOLE(HS_HEAD)).red -
                        hs_test_mean(*state, shadowed, WHOLE(HS_HEAD)).red;
        assert_true(tinted ? darker > 100 : darker == 0);
    }
}

static void
test_another_palette_changes_the_colours_and_keeps_the_pattern(void **state)
{
    g_autofree hs_coat_t *plain = hs_test_coat(*state, "tobiano=To/to", NULL, 1);
    g_autofree hs_coat_t *pinto = hs_test_coat(*state, "tobiano=To/to-lut=Grnpnk/Grnpnk", NULL, 1);
    assert_near(hs_test_white_share(*state, pinto, WHOLE(HS_BODY)),
                hs_test_white_share(*state, plain, WHOLE(HS_BODY)), 0.01);
    hs_tint_t black = hs_test_mean(*state, pinto, WHOLE(HS_EAR));
    assert_true(black.green > black.red + 40 && black.green > black.blue + 20);
    g_autofree hs_coat_t *chestnut =
        hs_test_coat(*state, "extension=e/e-lut=Grnpnk/Grnpnk", NULL, 1);
    hs_tint_t red = hs_test_mean(*state, chestnut, BARREL);
    assert_true(red.red > red.blue && red.blue > red.green);
}

static void
test_magic_zebra_stripes_a_white_horse_but_for_its_belly(void **state)
{
    g_autofree hs_coat_t *coat =
        hs_test_coat(*state, WHITE_HORSE "-magic_zebra=Mzeb/n", "magic_zebra=width:0.4/-", 1);
    assert_near(hs_test_mean(*state, coat, BARREL).red / 240, 0.6, 0.15);
    assert_near(hs_test_white_share(*state, coat, (hs_patch_t){ HS_BODY, 0, 1, 0, 0 }), 1, 0);
    assert_true(hs_test_mean(*state, coat, WHOLE(HS_MUZZLE)).red < 25);
}

/* How many texels of that tissue have the colour, on one side and above a height of the head. */
static int
count_in_eye(const hs_painter_t *painter, const hs_coat_t *coat, hs_horse_side_t side,
             hs_tissue_t tissue, float above, uint32_t colour)
{
    int count = 0;
    for (size_t i = 0; i < HS_NUM_TEXELS; i++) {
        const hs_texel_t *texel = &painter->mesh.texels[i];
        hs_rgb_t wanted = hs_rgb(hs_hex(colour));
        count += texel->side == side && texel->feature == tissue && texel->fy > above &&
                 memcmp(&coat->texels[i], &wanted, sizeof wanted) == 0;
    }
    return count;
}

static void
test_a_sector_and_a_sclera_colour_their_share_of_their_own_eye(void **state)
{
    g_autofree hs_coat_t *coat = hs_test_coat(
        *state, "eye_sector_left=Top/Top-eye_sector_colour_left=Cha/Cha-eye_sclera_right=Cha/Cha",
        "eye_sector_colour_left=eye_chaos_r:1,eye_chaos_g:2,eye_chaos_b:3/-;"
        "eye_sclera_right=eye_chaos_r:4,eye_chaos_g:5,eye_chaos_b:6/-",
        1);
    assert_int_equal(count_in_eye(*state, coat, HS_FACE_LEFT, HS_IRIS, 0, 0x010203), 2);
    assert_int_equal(count_in_eye(*state, coat, HS_FACE_LEFT, HS_IRIS, 0.7F, 0x010203), 2);
    assert_int_equal(count_in_eye(*state, coat, HS_FACE_RIGHT, HS_IRIS, 0, 0x010203), 0);
    assert_int_equal(count_in_eye(*state, coat, HS_FACE_RIGHT, HS_EYE_WHITE, 0, 0x040506), 4);
    assert_int_equal(count_in_eye(*state, coat, HS_FACE_LEFT, HS_EYE_WHITE, 0, 0x040506), 0);
}

static void
test_sectoral_heterochromia_splits_each_iris_between_its_two_colours(void **state)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        g_autofree hs_coat_t *coat =
            hs_test_coat(*state, "magic_sectoral_heterochromia=green/gold", NULL, seed);
        for (int left = 0; left < 2; left++) {
            hs_horse_side_t side = left ? HS_FACE_LEFT : HS_FACE_RIGHT;
            int green = count_in_eye(*state, coat, side, HS_IRIS, 0, 0x4E8B3C);
            assert_in_range(green, 1, 3);
            assert_int_equal(count_in_eye(*state, coat, side, HS_IRIS, 0, 0xD9A62B), 4 - green);
        }
    }
}

static void
test_every_built_in_gene_that_shows_is_drawn_but_for_trails(void **state)
{
    const hs_catalogue_t *catalogue = ((hs_painter_t *) *state)->catalogue;
    g_autoptr(GPtrArray) undrawn = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        hs_horse_t horse;
        hs_horse_init(&horse, catalogue, false);
        for (unsigned allele = 0; allele < gene->num_alleles; allele++) {
            horse.pairs[gene->index] = hs_gene_fit_pair(gene, hs_pair(allele, allele), false);
            hs_painter_undrawn(*state, &horse, undrawn);
        }
    }
    assert_int_equal(undrawn->len, 3);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, undrawn) {
        assert_int_equal(gene->kind, HS_KIND_TRAIL);
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_solid_mane_goes_88_percent_of_the_way_to_its_copys_colour),
        cmocka_unit_test(test_a_striped_copy_bands_the_solid_copys_tail_in_its_own_colour),
        cmocka_unit_test(test_a_zombies_hide_replaces_the_natural_coat_and_lies_under_all_magic),
        cmocka_unit_test(test_a_skeletons_bones_are_tinted_by_the_finished_coat),
        cmocka_unit_test(test_another_palette_changes_the_colours_and_keeps_the_pattern),
        cmocka_unit_test(test_magic_zebra_stripes_a_white_horse_but_for_its_belly),
        cmocka_unit_test(test_a_sector_and_a_sclera_colour_their_share_of_their_own_eye),
        cmocka_unit_test(test_sectoral_heterochromia_splits_each_iris_between_its_two_colours),
        cmocka_unit_test(test_every_built_in_gene_that_shows_is_drawn_but_for_trails),
    };
    return cmocka_run_group_tests(tests, hs_test_painter_setup, hs_test_painter_teardown);
}
