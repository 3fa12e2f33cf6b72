#include "tests/support/coats.h"

#include "core/stable/game_code.h"

int
hs_test_painter_setup(void **state)
{
    *state = hs_painter_new(hs_catalogue_load(NULL, NULL, NULL, NULL));
    return 0;
}

int
hs_test_painter_teardown(void **state)
{
    hs_catalogue_free((hs_catalogue_t *) ((hs_painter_t *) *state)->catalogue);
    g_free(*state);
    return 0;
}

hs_coat_t *
hs_test_coat(const hs_painter_t *painter, const char *code, const char *epigenome, uint64_t seed)
{
    const hs_catalogue_t *catalogue = painter->catalogue;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) findings = hs_findings_new();
    g_autoptr(hs_epigenome_code_t) given =
        hs_epigenome_code_parse(catalogue, epigenome != NULL ? epigenome : "", findings, &error);
    assert_no_error(error);
    hs_subject_t subject = { .epigenome = { .seed = seed, .given = given } };
    hs_horse_read_code(&subject.horse, catalogue, code, findings, &error);
    assert_no_error(error);
    assert_int_equal(findings->len, 0);
    hs_coat_t *coat = g_new(hs_coat_t, 1);
    hs_painter_coat(painter, &subject, coat);
    return coat;
}

bool
hs_test_in_patch(const hs_texel_t *texel, hs_patch_t patch)
{
    return texel->part == patch.part && texel->feature == HS_HAIR && texel->fx >= patch.rear &&
           texel->fx <= patch.front && texel->fy >= patch.bottom && texel->fy <= patch.top;
}

hs_tint_t
hs_test_mean(const hs_painter_t *painter, const hs_coat_t *coat, hs_patch_t patch)
{
    hs_tint_t mean = { 0 };
    int count = 0;
    for (size_t i = 0; i < HS_NUM_TEXELS; i++) {
        if (hs_test_in_patch(&painter->mesh.texels[i], patch)) {
            hs_rgb_t seen = coat->texels[i];
            mean = hs_tint_mix(mean, (hs_tint_t){ seen.red, seen.green, seen.blue },
                               1 / (float) ++count);
        }
    }
    assert_true(count > 0);
    return mean;
}

double
hs_test_white_share(const hs_painter_t *painter, const hs_coat_t *coat, hs_patch_t patch)
{
    int count = 0, white = 0;
    for (size_t i = 0; i < HS_NUM_TEXELS; i++) {
        const hs_texel_t *texel = &painter->mesh.texels[i];
        if (hs_test_in_patch(texel, patch)) {
            count++;
            white += coat->texels[i].blue > 250 * texel->shading;
        }
    }
    assert_true(count > 0);
    return (double) white / count;
}
