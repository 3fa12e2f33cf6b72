/* The gene files decide what C once knew by key: these tests edit them, and see the effect. */
#include "core/coat/icon.h"
#include "core/coat/portrait.h"
#include "core/horse/body.h"
#include "core/horse/values.h"
#include "core/pool/pool_load.h"
#include "sim/breed/generation.h"
#include "tests/support/catalogue_fixture.h"
#include "tests/support/coats.h"
#include "tests/support/study.h"

typedef struct {
    char *name, *text;
} file_t;

/* These stand in for the embedded files at link time. */
static file_t gene_files[HS_MAX_GENES], class_files[HS_MAX_GENES];
extern __typeof__(gene_files) hs_gene_files __attribute__((alias("gene_files")));
extern __typeof__(class_files) hs_class_files __attribute__((alias("class_files")));

static void
read_folder(const char *folder, file_t *file)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing)) != NULL;) {
        if (!g_str_has_suffix(name, ".yaml")) {
            continue;
        }
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_free(file->text);
        file->name = (char *) g_intern_string(name);
        g_file_get_contents(path, &file->text, NULL, NULL);
        file++;
    }
}

static int
restore_files(G_GNUC_UNUSED void **state)
{
    read_folder(HS_SOURCE_DIR "/core/genes", gene_files);
    read_folder(HS_SOURCE_DIR "/core/classes", class_files);
    return 0;
}

static void
edit(const char *name, const char *before, const char *after)
{
    file_t *file = g_str_equal(name, "samples.yaml") ? class_files : gene_files;
    while (!g_str_equal(file->name, name)) {
        file++;
    }
    GString *text = g_string_new(file->text);
    assert_int_equal(g_string_replace(text, before, after, 1), 1);
    g_free(file->text);
    file->text = g_string_free(text, false);
}

static hs_catalogue_t *
load(void)
{
    g_autoptr(GError) error = NULL;
    hs_catalogue_t *catalogue = hs_catalogue_load(NULL, NULL, NULL, &error);
    assert_no_error(error);
    return catalogue;
}

static void
up_and_down_alleles_may_be_declared_in_any_order(G_GNUC_UNUSED void **state)
{
    edit("body_size.yaml", "alleles: Big Small n", "alleles: n Small Big\ndefault: n");
    g_autoptr(hs_catalogue_t) catalogue = load();
    const hs_gene_t *gene = hs_catalogue_find(catalogue, "body_size");
    hs_horse_t horse = hs_test_coded_horse(catalogue, "body_size=Big/n");
    double numbers[HS_NUM_STATS];
    hs_test_body(&horse, catalogue, NULL, numbers);
    assert_near(numbers[HS_SIZE], 1.1, 1e-12);

    g_autoptr(hs_sources_t) sources = hs_sources_new();
    hs_sources_add(sources, "tall.json",
                   "{\"id\": \"tall\", \"name\": \"Tall\", \"stats\": {\"size\": [1.1, 1.2]}}");
    g_autoptr(hs_pool_t) pool = hs_pool_load(catalogue, "tall.json", sources, NULL, NULL);
    hs_random_t random = hs_random_keyed(1, 0, 0, 0);
    hs_horse_t founder;
    const hs_strain_t *strain = hs_pool_found(pool, catalogue, false, &random, &founder);
    assert_int_equal(founder.pairs[gene->index], horse.pairs[gene->index]);
    double deltas[2];
    hs_founder_deltas(gene, founder.pairs[gene->index], strain, &random, deltas);
    assert_near(deltas[0], 0, 0);
    assert_near(deltas[1], 0.15, 0.05);
}

static void
bloodlines_carry_the_value_that_is_tracked(G_GNUC_UNUSED void **state)
{
    edit("hued_pangare.yaml", ", tracked: hue", "");
    edit("tobiano.yaml", "patches: [3.3, 4.9]", "patches: {range: [3.3, 4.9], tracked: hue}");
    g_autoptr(hs_study_t) study =
        hs_test_study("{generations: 0, bloodlines: true, herd: {size: 10, pool: wild}}");
    g_autoptr(hs_model_t) model = hs_model_new(study->points->pdata[0], 1, NULL);
    const hs_locus_t *locus = model->lines.hue;
    assert_string_equal(locus->gene->key, "tobiano");
    assert_int_equal(model->genome.lines[locus->line].value, hs_gene_value(locus->gene, "patches"));
    assert_true(
        model->genome.loci[hs_catalogue_find(study->catalogue, "hued_pangare")->index].line < 0);
}

static void
the_bay_spread_runs_over_all_that_the_score_can_be(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_catalogue_t) catalogue = load();
    hs_range_t range = hs_score_range(catalogue->tracked[HS_TRACKED_BAY_SPREAD]);
    assert_near(range.low, -3.75, 0);
    assert_near(range.high, 5.25, 0);
    edit("agouti.yaml", "ShD: 1.5", "ShD: 2.5");
    g_autoptr(hs_catalogue_t) darker = load();
    assert_near(hs_score_range(darker->tracked[HS_TRACKED_BAY_SPREAD]).high, 7.25, 0);
}

/* The twin pregnancies that lose a foal, in one generation of twin-prone dams. */
static uint64_t
twins_lost(void)
{
    g_autoptr(hs_study_t) study = hs_test_study("{generations: 1, twins: true, herd: {size: 2000, "
                                                "pool: plain, genes: {fertility: tw/tw}}}");
    g_autoptr(hs_model_t) model = hs_model_new(study->points->pdata[0], 1, NULL);
    g_autoptr(hs_batch_t) batch = hs_batch_new(model, hs_kernel(0), 1);
    hs_totals_t totals = hs_totals_new(&model->totals);
    hs_batch_start(batch, 0);
    hs_batch_advance(batch, totals);
    hs_batch_advance(batch, totals);
    hs_totals_clear(&totals);
    return hs_batch_ledger(batch, 0, 0)->lost[model->hazards.twinning];
}

static void
twins_are_lost_as_often_as_the_gene_says(G_GNUC_UNUSED void **state)
{
    assert_true(twins_lost() > 50);
    edit("fertility.yaml", "both_live: 0.75, one_lives: 0.20", "both_live: 1, one_lives: 0");
    assert_int_equal(twins_lost(), 0);
}

static double
white_on_barrel(const char *code)
{
    g_autoptr(hs_catalogue_t) catalogue = load();
    g_autoptr(hs_painter_t) painter = hs_painter_new(catalogue);
    g_autofree hs_coat_t *coat = hs_test_coat(painter, code, NULL, 1);
    return hs_test_white_share(painter, coat, WHOLE(HS_BODY));
}

static void
a_higher_white_score_paints_more_white(G_GNUC_UNUSED void **state)
{
    assert_near(white_on_barrel("kit=W20/N"), 0, 0);
    edit("kit.yaml", "white_score: 0.12", "white_score: 0.95");
    assert_true(white_on_barrel("kit=W20/N") > 0.8);
}

static void
pictures_are_painted_from_the_samples(G_GNUC_UNUSED void **state)
{
    edit("samples.yaml", "bay: {agouti: [A/a]}", "sorrel: {extension: [e/e]}");
    edit("samples.yaml", "kit: [N/N, W4/N]", "kit: [W4/N]");
    g_autoptr(hs_catalogue_t) catalogue = load();
    g_autoptr(hs_painter_t) painter = hs_painter_new(catalogue);
    g_autofree hs_icon_t *icon = g_new(hs_icon_t, 1);
    assert_true(hs_icon_render(icon, painter, hs_catalogue_find(catalogue, "flaxen")));
    assert_string_equal(icon->backdrop, "sorrel");
    assert_true(hs_typical_colour(painter, hs_class_outcome(&catalogue->base, "black")).red > 200);
}

static void
faulty_fields_are_refused_with_their_place(void **state)
{
    const char *const cases[][4] = {
        { "agouti.yaml", "bay-spread", "bay-sprad", "Did you mean 'bay-spread'" },
        { "agouti.yaml", "per_leg: true", "tracked: hue", "one value of a gene" },
        { "magic_jump.yaml", "tracked: jump", "tracked: speed", "one gene for each" },
        { "agouti.yaml", "tracked:", "per_leg: true, tracked:", "cannot be 'per_leg'" },
        { "agouti.yaml", "bay-spread", "size", "A body-stat gene tracks a stat" },
        { "agouti.yaml", "alleles: A a", "alleles: a A\ndefault: a", "should come last" },
        { "agouti.yaml", "alleles: A a", "alleles: A a\nup: A", "Only a body-stat gene" },
        { "body_size.yaml", ", tracked: size", "", "needs a 'tracked' value" },
        { "body_size.yaml", "up: Big\n", "", "for 'up' and 'down'" },
        { "body_size.yaml", "down: Small", "down: Big", "for 'up' and 'down'" },
        { "body_size.yaml", "up: Big", "up: Bog", "no allele 'Bog'" },
        { "fertility.yaml", "twin_births:", "#", "'twin_births', or neither" },
        { "fertility.yaml", "identical: 0.10, ", "", "'identical' is missing" },
        { "fertility.yaml", "one_lives: 0.20", "one_lives: 0.5", "more than 1" },
        { "kit.yaml", "white_score: 0.12", "white_score: 12", "white_score" },
        { "samples.yaml", "silver:", "sliver:", "no gene 'sliver'" },
        { "samples.yaml", "[LP/lp]", "[LP/n]", "no allele 'n'" },
        { "samples.yaml", "[LP/lp]", "[]", "a list of pairs" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        restore_files(state);
        edit(cases[i][0], cases[i][1], cases[i][2]);
        g_autoptr(GError) error = NULL;
        assert_null(hs_catalogue_load(NULL, NULL, NULL, &error));
        assert_contains(error->message, cases[i][0]);
        assert_contains(error->message, cases[i][3]);
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(up_and_down_alleles_may_be_declared_in_any_order, restore_files),
        cmocka_unit_test_setup(bloodlines_carry_the_value_that_is_tracked, restore_files),
        cmocka_unit_test_setup(the_bay_spread_runs_over_all_that_the_score_can_be, restore_files),
        cmocka_unit_test_setup(twins_are_lost_as_often_as_the_gene_says, restore_files),
        cmocka_unit_test_setup(a_higher_white_score_paints_more_white, restore_files),
        cmocka_unit_test_setup(pictures_are_painted_from_the_samples, restore_files),
        cmocka_unit_test(faulty_fields_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
