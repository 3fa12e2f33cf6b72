#include "core/horse/epigenome.h"
#include "tests/support/coats.h"

static const hs_gene_t *
gene_of(void **state, const char *key)
{
    return hs_catalogue_find(((hs_painter_t *) *state)->catalogue, key);
}

static void
test_a_bay_makes_five_draws_the_expression_roll_and_then_a_jitter_for_each_leg(void **state)
{
    const hs_gene_t *agouti = gene_of(state, "agouti");
    assert_int_equal(agouti->num_values, 2);
    assert_int_equal(hs_gene_value(agouti, "shade"), 0);
    assert_true(!agouti->values[0].per_leg && agouti->values[1].per_leg);
    double low = 1, high = 1;
    for (hs_epigenome_t epigenome = { 0 }; epigenome.seed < 500; epigenome.seed++) {
        g_autofree hs_gene_copy_t *copy = hs_epigenome_copy(&epigenome, agouti, 0);
        assert_near(copy->values[0].numbers[0], 0, 0.75);
        for (int leg = 0; leg < 4; leg++) {
            low = MIN(low, copy->values[1].numbers[leg]);
            high = MAX(high, copy->values[1].numbers[leg]);
        }
        assert_true(copy->values[1].numbers[0] != copy->values[1].numbers[3]);
    }
    assert_near(low, 0.861, 0.001);
    assert_near(high, 1.139, 0.001);
}

static void
test_a_breeds_bands_hold_its_founders_values_and_seeds(void **state)
{
    const hs_gene_t *gene = gene_of(state, "opalized");
    int hue = hs_gene_value(gene, "hue"), seed = hs_gene_value(gene, "cellSeed");
    const hs_band_t bands[] = { { gene, hue, 180, 220, 0 }, { gene, seed, 0, 0, 77 } };
    g_autoptr(GArray) array = g_array_new(FALSE, FALSE, sizeof(hs_band_t));
    g_array_append_vals(array, bands, 2);
    hs_strain_t strain = { .bands = array };
    for (hs_epigenome_t epigenome = { .strain = &strain }; epigenome.seed < 50; epigenome.seed++) {
        g_autofree hs_gene_copy_t *copy = hs_epigenome_shown(&epigenome, gene, hs_pair(0, 0));
        assert_near(copy->values[hue].numbers[0], 200, 20);
        assert_int_equal(copy->values[seed].seed, 77);
    }
}

static void
test_a_heterozygote_shows_its_first_copy_and_a_homozygote_the_higher_priority(void **state)
{
    const hs_gene_t *gene = gene_of(state, "opalized");
    g_autoptr(hs_epigenome_code_t) code = hs_epigenome_code_parse(
        ((hs_painter_t *) *state)->catalogue,
        "horsegenetics.opalized=p:5,cellSeed:#ff,hue:10.5/p:6,cellSeed:#FFFFFFFFFFFFFFFF,hue:20;",
        NULL, NULL);
    hs_epigenome_t epigenome = { .given = code };
    g_autofree hs_gene_copy_t *mixed = hs_epigenome_shown(&epigenome, gene, hs_pair(0, 1));
    g_autofree hs_gene_copy_t *matched = hs_epigenome_shown(&epigenome, gene, hs_pair(0, 0));
    assert_near(mixed->values[hs_gene_value(gene, "hue")].numbers[0], 10.5, 0);
    assert_int_equal(mixed->values[hs_gene_value(gene, "cellSeed")].seed, 255);
    assert_near(matched->values[hs_gene_value(gene, "hue")].numbers[0], 20, 0);
    assert_int_equal(matched->values[hs_gene_value(gene, "cellSeed")].seed, UINT64_MAX);
}

static void
test_a_faulty_code_is_refused_with_its_cause(void **state)
{
    const char *cases[][2] = {
        { "agouti", "two copies" },
        { "agouti=shade:0", "two copies" },
        { "agouti=shade/-", "colon" },
        { "agouti=shade:dark/-", "not 'dark'" },
        { "agouti=shade:nan/-", "not 'nan'" },
        { "agouti=shade:/-", "one number" },
        { "agouti=leg_jitter:[1|1]/-", "each leg" },
        { "agouti=p:0/-", "at agouti" },
        { "roan=seed:12/-", "seed such as" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(hs_epigenome_code_parse(((hs_painter_t *) *state)->catalogue, cases[i][0], NULL,
                                            &error));
        assert_contains(error->message, cases[i][1]);
    }
}

static void
test_unknown_genes_and_values_are_dropped_with_a_warning(void **state)
{
    g_autoptr(GPtrArray) findings = hs_findings_new();
    g_autoptr(hs_epigenome_code_t) code = hs_epigenome_code_parse(
        ((hs_painter_t *) *state)->catalogue, "agoutti=p:1/-;agouti=shde:0/-", findings, NULL);
    assert_non_null(code);
    assert_int_equal(findings->len, 2);
    assert_contains(((hs_finding_t *) findings->pdata[0])->message, "'agouti'");
    assert_contains(((hs_finding_t *) findings->pdata[1])->message, "'shade'");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            test_a_bay_makes_five_draws_the_expression_roll_and_then_a_jitter_for_each_leg),
        cmocka_unit_test(test_a_breeds_bands_hold_its_founders_values_and_seeds),
        cmocka_unit_test(
            test_a_heterozygote_shows_its_first_copy_and_a_homozygote_the_higher_priority),
        cmocka_unit_test(test_a_faulty_code_is_refused_with_its_cause),
        cmocka_unit_test(test_unknown_genes_and_values_are_dropped_with_a_warning),
    };
    return cmocka_run_group_tests(tests, hs_test_painter_setup, hs_test_painter_teardown);
}
