#include "core/coat/portrait.h"
#include "tests/support/coats.h"

/* Stands in for the embedded gene files at link time, so that they can be registered in any order.
 */
static struct {
    char *name, *text;
} gene_files[HS_MAX_GENES];
extern __typeof__(gene_files) hs_gene_files __attribute__((alias("gene_files")));

static size_t num_files;

static int
read_gene_files(G_GNUC_UNUSED void **state)
{
    g_autoptr(GDir) folder = g_dir_open(HS_SOURCE_DIR "/core/genes", 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder)) != NULL;) {
        if (!g_str_has_suffix(name, ".yaml")) {
            continue;
        }
        gene_files[num_files].name = g_build_filename(HS_SOURCE_DIR "/core/genes", name, NULL);
        g_file_get_contents(gene_files[num_files].name, &gene_files[num_files].text, NULL, NULL);
        num_files++;
    }
    return 0;
}

static void
shuffle_gene_files(uint64_t seed)
{
    hs_random_t random = hs_random_keyed(seed, 0, 0, 0);
    for (size_t i = 1; i < num_files; i++) {
        size_t other = (size_t) hs_random_below(&random, i + 1);
        __typeof__(gene_files[0]) file = gene_files[i];
        gene_files[i] = gene_files[other];
        gene_files[other] = file;
    }
}

static void
test_shuffling_the_registration_order_changes_no_texel(G_GNUC_UNUSED void **state)
{
    const char *code = "agouti=A/a-silver=Z/z-dun=D/d2-brindle=Brn/Brn-sooty=S1/s-pangare=Pa2/pa-"
                       "matp=Cr/N-roan=Rn/rn-tobiano=To/to-kit=W20/N-mitf=SW1/N-"
                       "hued_pangare=Hpa/n-fielded=Fld/n-yalia=Ylo/n-opalized=Opb/n-voided=Vd/n";
    g_autofree hs_coat_t *first = NULL;
    for (uint64_t seed = 0; seed < 4; seed++) {
        shuffle_gene_files(seed);
        g_autoptr(hs_catalogue_t) catalogue = hs_catalogue_load(NULL, NULL, NULL, NULL);
        assert_int_equal(catalogue->genes->len, num_files);
        g_autoptr(hs_painter_t) painter = hs_painter_new(catalogue);
        g_autofree hs_coat_t *coat = hs_test_coat(painter, code, NULL, 1);
        if (first == NULL) {
            first = g_steal_pointer(&coat);
        } else {
            assert_memory_equal(coat, first, sizeof *coat);
        }
    }
}

static void
test_layers_follow_the_registry_and_not_the_painter(G_GNUC_UNUSED void **state)
{
    const char *code = "agouti=A/a-dhampir=Dhmp/Dhmp-hued_pangare=Hpa/Hpa";
    g_autoptr(hs_catalogue_t) catalogue = hs_catalogue_load(NULL, NULL, NULL, NULL);
    gpointer dhampir = (gpointer) hs_catalogue_find(catalogue, "dhampir");
    g_ptr_array_remove(catalogue->paint_order, dhampir);
    g_ptr_array_add(catalogue->paint_order, dhampir);
    g_autoptr(hs_painter_t) painter = hs_painter_new(catalogue);
    g_autofree hs_coat_t *coat = hs_test_coat(painter, code, NULL, 1);
    assert_near(hs_test_white_share(painter, coat, WHOLE(HS_MUZZLE)), 1, 0);
}

static void
test_every_built_in_outcome_that_claims_to_paint_has_a_brush(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_catalogue_t) catalogue = hs_catalogue_load(NULL, NULL, NULL, NULL);
    g_autoptr(hs_painter_t) painter = hs_painter_new(catalogue);
    for (guint g = 0; g < catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
        for (size_t i = 0; i < gene->num_outcomes; i++) {
            assert_true(!gene->outcomes[i].paints || hs_painter_has_brush(painter, gene));
        }
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_shuffling_the_registration_order_changes_no_texel),
        cmocka_unit_test(test_layers_follow_the_registry_and_not_the_painter),
        cmocka_unit_test(test_every_built_in_outcome_that_claims_to_paint_has_a_brush),
    };
    return cmocka_run_group_tests(tests, read_gene_files, NULL);
}
