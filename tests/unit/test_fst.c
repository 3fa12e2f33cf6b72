#include "sim/breed/fst.h"
#include "tests/support/reference.h"

enum { MOST = 8 };

/* `text` is the lower triangle of pair counts by rows, which is the order of hs_pair. */
static hs_fst_herd_t
read_herd(char *text, unsigned num_alleles, double *pooled)
{
    hs_fst_herd_t herd = { 0 };
    double copies[MOST] = { 0 };
    for (unsigned b = 0; b < num_alleles; b++) {
        for (unsigned a = 0; a <= b; a++) {
            double horses = g_ascii_strtod(text, &text);
            herd.horses += horses;
            herd.heterozygotes += a != b ? 2 * horses : 0;
            copies[a] += horses;
            copies[b] += horses;
        }
    }
    for (unsigned a = 0; a < num_alleles; a++) {
        herd.squared_copies += copies[a] * copies[a];
        pooled[a] += copies[a];
    }
    return herd;
}

static void
check_row(const hs_reference_t *row)
{
    g_auto(GStrv) texts = g_strsplit(hs_reference_text(row, "genotype_counts"), "|", MOST);
    hs_fst_herd_t herds[MOST];
    double pooled[MOST] = { 0 };
    size_t count = 0;
    for (; texts[count] != NULL; count++) {
        herds[count] =
            read_herd(texts[count], (unsigned) hs_reference_count(row, "alleles"), pooled);
    }
    double pooled_squares = 0;
    for (size_t a = 0; a < MOST; a++) {
        pooled_squares += pooled[a] * pooled[a];
    }
    hs_fst_parts_t parts = hs_fst_parts(herds, count, 1, pooled_squares);
    hs_reference_assert(row, "a", parts.a);
    hs_reference_assert(row, "b", parts.b);
    hs_reference_assert(row, "c", parts.c);
    hs_reference_assert(row, "fst", parts.a / (parts.a + parts.b + parts.c));
}

static void
test_herds_differ_as_weir_and_cockerham_measure_it(void **state G_GNUC_UNUSED)
{
    hs_reference_each("fst-weir-cockerham", check_row);
}

int
main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(
        test_herds_differ_as_weir_and_cockerham_measure_it) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
