#include "analysis/stats/diversity.h"
#include "tests/support/reference.h"

enum { MOST = 8 };

/* `text` is the lower triangle of pair counts by rows. */
static void
read_herd(hs_gene_sample_t *herd, char *text, int num_alleles)
{
    hs_gene_sample_init(herd, (size_t) num_alleles);
    for (int b = 0; b < num_alleles; b++) {
        for (int a = 0; a <= b; a++) {
            hs_gene_sample_add(herd, a, b, g_ascii_strtod(text, &text));
        }
    }
}

static void
check_row(const hs_reference_t *row)
{
    g_auto(GStrv) texts = g_strsplit(hs_reference_text(row, "genotype_counts"), "|", MOST);
    hs_gene_sample_t herds[MOST];
    size_t count = 0;
    for (; texts[count] != NULL; count++) {
        read_herd(&herds[count], texts[count], (int) hs_reference_count(row, "alleles"));
    }
    hs_fst_parts_t parts = hs_diversity_parts(herds, count);
    hs_reference_assert(row, "a", parts.a);
    hs_reference_assert(row, "b", parts.b);
    hs_reference_assert(row, "c", parts.c);
    hs_reference_assert(row, "fst", hs_fst(parts));
    if (isnan(hs_reference_number(row, "fis"))) {
        assert_true(isnan(hs_fis(parts)));
    } else {
        hs_reference_assert(row, "fis", hs_fis(parts));
    }
    if (count == 2) {
        hs_reference_assert(row, "fst", hs_fst(hs_diversity_parts_between(herds, herds + 1)));
    }
}

static void
test_herds_differ_as_weir_and_cockerham_measure_it(void **state G_GNUC_UNUSED)
{
    hs_reference_each("fst-weir-cockerham", check_row);
}

static void
test_one_herd_has_a_fis_and_no_fst(void **state G_GNUC_UNUSED)
{
    hs_gene_sample_t herds[2];
    read_herd(&herds[0], (char[]){ "5 2 3" }, 2);
    read_herd(&herds[1], (char[]){ "0 0 0" }, 2);
    hs_diversity_t own = hs_diversity(herds);
    assert_near(own.observed, 0.2, 1e-12);
    assert_near(own.expected, 0.48, 1e-12);
    /* Of the 180 ways to take two copies from different horses, 12 * 8 - 2 differ. */
    assert_near(own.fis, 1 - 0.2 / (94.0 / 180), 1e-12);
    assert_true(own.alleles == 2);
    assert_true(isnan(hs_fst(hs_diversity_parts(herds, 2))));
    assert_true(isnan(hs_diversity(&herds[1]).expected));
}

static void
test_fixed_herds_of_unequal_sizes_have_no_fis(void **state G_GNUC_UNUSED)
{
    hs_gene_sample_t herds[3];
    read_herd(&herds[0], (char[]){ "7 0 0" }, 2);
    read_herd(&herds[1], (char[]){ "0 0 13" }, 2);
    read_herd(&herds[2], (char[]){ "29 0 0" }, 2);
    assert_true(isnan(hs_fis(hs_diversity_parts(herds, 3))));
    assert_near(hs_fst(hs_diversity_parts(herds, 3)), 1, 1e-12);
    assert_true(isnan(hs_fst(hs_diversity_parts_between(&herds[0], &herds[2]))));
}

static void
test_a_stallions_one_x_adds_variety_but_no_pair(void **state G_GNUC_UNUSED)
{
    hs_gene_sample_t herd;
    read_herd(&herd, (char[]){ "3 0 0" }, 2);
    hs_gene_sample_add(&herd, 1, HS_NO_COPY, 2);
    hs_diversity_t own = hs_diversity(&herd);
    assert_true(own.observed == 0 && own.expected == 0.375 && own.alleles == 2 && isnan(own.fis));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_herds_differ_as_weir_and_cockerham_measure_it),
        cmocka_unit_test(test_one_herd_has_a_fis_and_no_fst),
        cmocka_unit_test(test_fixed_herds_of_unequal_sizes_have_no_fis),
        cmocka_unit_test(test_a_stallions_one_x_adds_variety_but_no_pair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
