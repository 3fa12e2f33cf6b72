/* What the class genes need beyond pairs and outcomes, which tests/e2e/test_class_genes.py checks.
 */
#include "core/horse/epigenome.h"
#include "tests/support/catalogue_fixture.h"

static void
test_of_the_class_genes_a_magical_herd_gets_only_those_that_paint(void **state)
{
    const hs_catalogue_t *catalogue = *state;
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t place = 0; place < catalogue->code_order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->code_order, place);
        size_t count = hs_gene_magical_herd_pairs(gene, NULL);
        assert_true(gene->since == NULL || hs_gene_can_mutate(gene));
        if (gene->since != NULL && count > 0) {
            g_string_append_printf(found, "%s %zu, ", gene->key, count);
        }
    }
    assert_string_equal(
        found->str,
        "mane_color 5, tail_color 5, healer 1, magic_zebra 2, light 9, "
        "magic_sectoral_heterochromia 15, lut 2, skeleton 1, zombie 1, shadowcreature 1, ");
}

static void
test_a_founders_three_channels_are_one_bright_colour(void **state)
{
    enum { COPIES = 3000 };
    const hs_gene_t *gene = hs_catalogue_find(*state, "mane_color");
    int red = hs_gene_value(gene, "hair_r");
    double brightest[3] = { 0 }, saturations = 0;
    for (uint64_t seed = 0; seed < COPIES; seed++) {
        g_autofree hs_gene_copy_t *copy =
            hs_epigenome_copy(&(hs_epigenome_t){ .seed = seed }, gene, 0);
        double most = 0, least = 255;
        for (int c = 0; c < 3; c++) {
            most = MAX(most, copy->values[red + c].numbers[0]);
            least = MIN(least, copy->values[red + c].numbers[0]);
        }
        for (int c = 0; c < 3; c++) {
            brightest[c] += copy->values[red + c].numbers[0] == most;
        }
        assert_true(most >= 0.62 * 255 && most <= 255 && 1 - least / most >= 0.6 - 1e-9);
        saturations += 1 - least / most;
    }
    assert_near(saturations / COPIES, 0.8, 0.01);
    for (int c = 0; c < 3; c++) {
        assert_near(brightest[c] / COPIES, 1.0 / 3, 0.04);
    }
}

static void
test_the_short_form_drops_a_colour_that_has_no_part(void **state)
{
    const char *const examples[][2] = {
        { "horn_colour=Wht/Red-horn_glow=Glw/Glw", "EEaa GlwGlw" },
        { "horn_colour=Wht/Red-unicorn_horn=Horn/n", "EEaa nHorn" },
        { "horn_colour=Wht/Red-unicorn_horn=Horn/Horn", "EEaa HornHorn nRed" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        hs_horse_t horse = hs_test_coded_horse(*state, examples[i][0]);
        g_autofree char *text = hs_horse_short_code(&horse, *state);
        assert_string_equal(text, examples[i][1]);
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_of_the_class_genes_a_magical_herd_gets_only_those_that_paint),
        cmocka_unit_test(test_a_founders_three_channels_are_one_bright_colour),
        cmocka_unit_test(test_the_short_form_drops_a_colour_that_has_no_part),
    };
    return cmocka_run_group_tests(tests, hs_test_catalogue_setup, hs_test_catalogue_teardown);
}
