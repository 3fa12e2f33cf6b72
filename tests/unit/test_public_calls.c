/* The library as a stranger calls it: through herdsim.h alone. */
#include "tests/support/support.h"

#include <glib/gstdio.h>
#include <gsl/gsl_errno.h>
#include <herdsim/herdsim.h>
#include <math.h>
#include <omp.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_context_t, hs_context_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_answer_t, hs_answer_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_catalogue_t, hs_catalogue_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_horse_t, hs_horse_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_random_t, hs_random_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_pool_t, hs_pool_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_selector_t, hs_selector_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_results_t, hs_results_free)

#define LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })

static const char CREMELLOS[] =
    "{seed: 1, generations: 2, replicates: 3,"
    " herd: {size: 20, pool: plain, genes: {extension: e/e, matp: Cr/Cr}},"
    " checks: [{share: colour is cremello, expect: 100%}, {share: base is bay, expect: 50%}]}";

static int
enter_scratch_folder(void **state)
{
    *state = g_dir_make_tmp("herdsim-XXXXXX", NULL);
    return g_chdir(*state) != 0 || !g_file_set_contents("stud.yaml", CREMELLOS, -1, NULL);
}

static int
remove_scratch_folder(void **state)
{
    g_autofree char *folder = *state;
    g_autoptr(GDir) files = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(files)) != NULL;) {
        g_remove(name);
    }
    return g_chdir("/") != 0 || g_rmdir(folder) != 0;
}

static hs_horse_t *
horse_of(hs_context_t *context, const hs_catalogue_t *genes, const char *code)
{
    hs_horse_t *horse = hs_horse_new(genes);
    assert_true(hs_horse_parse_code(context, horse, genes, code));
    return horse;
}

static void
assert_refused(const hs_context_t *context, hs_status_t status, const char *cause)
{
    assert_int_equal(status, HS_BAD_INPUT);
    assert_contains(hs_context_error(context), cause);
}

static void
hs_test_two_frame_carriers_lose_a_quarter_of_their_foals(G_GNUC_UNUSED void **state)
{
    enum { FOALS = 10000 };
    g_autoptr(hs_context_t) context = hs_context_new();
    g_autoptr(hs_catalogue_t) genes = hs_catalogue_new(context);
    g_autoptr(hs_horse_t) dam = horse_of(context, genes, "ee nO");
    g_autoptr(hs_horse_t) sire = horse_of(context, genes, "extension=e/e-ednrb=O/N-sex=X/Y");
    g_autoptr(hs_horse_t) foal = hs_horse_new(genes);
    g_autoptr(hs_random_t) random = hs_random_stream(1, 0);
    int lost = 0;
    for (int i = 0; i < FOALS; i++) {
        assert_true(hs_horse_breed(foal, genes, dam, sire, random));
        g_autofree char *pair = hs_horse_pair_text(foal, genes, "ednrb");
        assert_int_equal(hs_horse_lives(foal, genes), strcmp(pair, "O/O") != 0);
        lost += !hs_horse_lives(foal, genes);
    }
    assert_near(lost, FOALS / 4.0, 4 * sqrt(FOALS * 3 / 16.0));
    assert_false(hs_horse_breed(foal, genes, dam, dam, random));
    assert_false(hs_horse_breed(foal, genes, sire, sire, random));
    assert_null(hs_horse_pair_text(foal, genes, "wings"));
}

static void
hs_test_a_bad_code_leaves_the_horse_as_it_was(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_context_t) context = hs_context_new();
    g_autoptr(hs_catalogue_t) genes = hs_catalogue_new(context);
    g_autoptr(hs_horse_t) horse = horse_of(context, genes, "Ee Aa nCr");
    assert_false(hs_horse_parse_code(context, horse, genes, "extension=e/e-agouti=Q/a"));
    assert_contains(hs_context_error(context), "Q");
    g_autofree char *coat = hs_horse_coat_text(horse, genes);
    assert_string_equal(coat, "buckskin");

    assert_true(hs_horse_parse_code(context, horse, genes, "extension=e/e-wings=W/n"));
    assert_null(hs_context_error(context));
    assert_contains(hs_context_finding(context, 0)->message, "wings");
    assert_null(hs_context_finding(context, 1));
}

static void
hs_test_three_wild_founders_in_four_carry_agouti(G_GNUC_UNUSED void **state)
{
    enum { FOUNDERS = 10000 };
    g_autoptr(hs_context_t) context = hs_context_new();
    g_autoptr(hs_catalogue_t) genes = hs_catalogue_new(context);
    g_autoptr(hs_pool_t) wild = hs_pool_read(context, genes, "wild");
    g_autoptr(hs_selector_t) carrier = hs_selector_new(context, genes, "mare and agouti has A");
    g_autoptr(hs_horse_t) horse = hs_horse_new(genes);
    g_autoptr(hs_random_t) random = hs_random_stream(1, 0);
    int carriers = 0;
    for (int i = 0; i < FOUNDERS; i++) {
        hs_pool_draw(wild, genes, false, random, horse);
        carriers += hs_selector_matches(carrier, horse);
    }
    assert_near(carriers, FOUNDERS * 0.75, 4 * sqrt(FOUNDERS * 3 / 16.0));
    size_t index = 0;
    while (g_strcmp0(hs_catalogue_key(genes, index), "agouti") != 0) {
        assert_non_null(hs_catalogue_key(genes, index++));
    }
    assert_null(hs_catalogue_key(genes, SIZE_MAX));
    assert_null(hs_pool_read(context, genes, "absent.json"));
    assert_null(hs_selector_new(context, genes, "agouti has"));
}

static void
hs_test_an_answers_fields_are_read_by_pointer(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_context_t) context = hs_context_new();
    g_autoptr(hs_answer_t) answer = NULL;
    hs_cross_options_t options = { .want = "base is chestnut" };
    assert_int_equal(hs_cross(context, "Ee aa", "Ee aa", &options, &answer), HS_OK);
    assert_near(hs_answer_number(answer, "/probability"), 0.25, 1e-12);
    assert_near(hs_answer_number(answer, "/genes/extension/pairs/E~1e"), 0.5, 1e-12);
    assert_near(hs_answer_number(answer, "/needed_exact"), 1, 0);
    assert_int_equal(hs_answer_length(answer, "/coats"), 2);
    assert_string_equal(hs_answer_string(answer, "/coats/0/coat"), "black");
    assert_string_equal(hs_answer_key(answer, "/genes", 0), "extension");
    for (const char *const *absent =
             LIST("/coats/2/coat", "/coats/-1", "/coats/x", "/coats", "/probability/0", "/no", "");
         *absent != NULL; absent++) {
        assert_true(isnan(hs_answer_number(answer, *absent)));
        assert_null(hs_answer_string(answer, *absent));
    }
    assert_true(isnan(hs_answer_number(answer, "/coats/0/coat")));
    assert_null(hs_answer_key(answer, "/coats", 0));
}

static void
hs_test_one_call_gives_results_verdicts_and_a_report(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_context_t) context = hs_context_new();
    g_autoptr(hs_answer_t) answer = NULL;
    hs_run_options_t options = { .output = "stud.h5" };
    hs_context_track_progress(context);
    assert_int_equal(hs_run(context, "stud.yaml", &options, &answer), HS_CHECK_FAILED);
    assert_null(hs_context_error(context));
    assert_near(hs_context_progress(context, NULL), 1, 1e-9);
    assert_string_equal(hs_answer_string(answer, "/checks/0/verdict"), "pass");
    assert_string_equal(hs_answer_string(answer, "/checks/1/verdict"), "fail");
    assert_true(g_file_test(hs_answer_string(answer, "/report"), G_FILE_TEST_IS_REGULAR));

    g_autoptr(hs_results_t) results = hs_results_open(context, hs_answer_string(answer, "/file"));
    assert_int_equal(hs_results_num_points(results), 1);
    const hs_array_t *alleles = hs_results_read(context, results, 0, "allele");
    const hs_array_t *shares = hs_results_read(context, results, 0, "allele_frequency");
    assert_memory_equal(shares->shape, ((size_t[]){ 1, 3, alleles->size, 1, 1 }),
                        sizeof shares->shape);
    size_t cream = 0;
    while (strcmp(alleles->texts[cream], "matp:Cr") != 0) {
        cream++;
    }
    assert_near(shares->numbers[2 * alleles->size + cream], 1, 0);
    assert_int_equal(hs_results_read(context, results, 0, "cause_stage")->size,
                     hs_results_read(context, results, 0, "cause")->size);
    assert_int_equal(hs_results_read(context, results, 0, "fst")->size, 0);
    assert_null(hs_results_read(context, results, 1, "allele"));
    assert_null(hs_results_read(context, results, 0, "alele"));
    assert_contains(hs_context_error(context), "alele");

    g_autoptr(hs_answer_t) table = NULL;
    assert_int_equal(hs_export(context, "stud.h5", "checks", NULL, &table), HS_OK);
    assert_int_equal(hs_answer_length(table, "/rows"), 2);
    assert_refused(context, hs_report(context, "stud.h5", NULL, NULL), "exists");
    assert_int_equal(hs_report(context, "stud.h5", "again.html", NULL), HS_OK);
}

static void
hs_test_a_contexts_place_makes_a_wild_of_breeds_in_every_call(G_GNUC_UNUSED void **state)
{
    assert_true(g_file_set_contents(
        "fen.json", "{\"id\": \"fen\", \"name\": \"Fen\", \"biomes\": [\"minecraft:swamp\"]}", -1,
        NULL));
    g_autoptr(hs_context_t) context = hs_context_new();
    hs_context_set_place(context, "Swamp", "night", "20%");
    g_autoptr(hs_answer_t) met = NULL;
    g_autoptr(hs_answer_t) odds = NULL;
    assert_int_equal(hs_biome(context, NULL, &(hs_biome_options_t){ .breeds = "fen.json" }, &met),
                     HS_OK);
    assert_near(hs_answer_number(met, "/breeds/fen"), 0.8, 1e-12);
    assert_int_equal(hs_odds(context, "fen.json", "base is chestnut", NULL, &odds), HS_OK);
    assert_near(hs_answer_number(odds, "/probability"), 0.2 * 0.25, 1e-12);
    assert_refused(context, hs_biome(context, "swamp", NULL, NULL), "--game");
}

static void
hs_test_odds_multiply_the_shares_of_foals_that_survive(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_context_t) context = hs_context_new();
    g_autoptr(hs_answer_t) odds = NULL;
    hs_odds_options_t options = { .generation = 1,
                                  .survival = (const char *[]){ "extension has e = 50%",
                                                                "extension is e/e = 50%", NULL } };
    assert_int_equal(hs_odds(context, "wild", "extension is e/e", &options, &odds), HS_OK);
    assert_near(hs_answer_number(odds, "/probability"), 0.0625 / (0.25 + 0.25 + 0.0625), 1e-3);
}

static void
hs_test_each_call_reads_its_files_afresh_and_replaces_only_when_forced(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_context_t) context = hs_context_new();
    hs_design_options_t options = { .output = "breed.json" };
    for (int percent = 30; percent <= 60; percent += 30) {
        g_autofree char *target = g_strdup_printf("base is bay = %d%%", percent);
        assert_int_equal(hs_design(context, "plain", LIST(target), &options, NULL), HS_OK);
        g_autoptr(hs_answer_t) odds = NULL;
        assert_int_equal(hs_odds(context, "breed.json", "base is bay", NULL, &odds), HS_OK);
        assert_near(hs_answer_number(odds, "/probability"), percent / 100.0, 0.001);
        hs_context_set_force(context, false);
        assert_refused(context, hs_design(context, "plain", LIST(target), &options, NULL),
                       "exists");
        hs_context_set_force(context, true);
    }
}

static void
stop_when_breeding(bool breeding, void *context)
{
    if (breeding) {
        hs_context_stop(context);
    }
}

static void
hs_test_a_stopped_run_is_resumed_in_the_same_context(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_context_t) context = hs_context_new();
    hs_run_options_t options = { .output = "stud.h5", .resume = true, .no_report = true };
    hs_context_set_listener(context, stop_when_breeding, context);
    assert_int_equal(hs_run(context, "stud.yaml", &options, NULL), HS_MACHINE_FAULT);
    assert_contains(hs_context_error(context), "stopped");
    assert_false(g_file_test("stud.h5", G_FILE_TEST_EXISTS));
    hs_context_set_listener(context, NULL, NULL);
    assert_int_equal(hs_run(context, "stud.yaml", &options, NULL), HS_CHECK_FAILED);
}

static void
hs_test_options_out_of_range_are_refused_by_name(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_context_t) c = hs_context_new();
    hs_answer_t *answer = NULL;
    assert_refused(c, hs_odds(c, "wild", "mare", &(hs_odds_options_t){ .herd = 1 }, &answer),
                   "--herd");
    assert_null(answer);
    assert_refused(
        c, hs_odds(c, "wild", "mare", &(hs_odds_options_t){ .herd = 4, .stallions = 4 }, NULL),
        "--stallions");
    assert_refused(
        c, hs_odds(c, "wild", "mare", &(hs_odds_options_t){ .generation = UINT64_MAX }, NULL),
        "--generation");
    assert_refused(c, hs_plan(c, "wild", "dun:D", UINT64_C(1) << 32, NULL, NULL), "--generations");
    assert_refused(c, hs_plan(c, "wild", "dun:D", 5, &(hs_plan_options_t){ .chance = NAN }, NULL),
                   "--chance");
    assert_refused(c, hs_tally_count(c, 0, 0, 0.5, NULL, NULL), "--of");
    assert_refused(c, hs_tally_count(c, 1, 4, 25, NULL, NULL), "--expect");
    assert_refused(c,
                   hs_tally_count(c, 1, 4, 0.25, &(hs_tally_options_t){ .confidence = 95 }, NULL),
                   "--confidence");
    assert_refused(c, hs_design(c, "plain", NULL, &(hs_design_options_t){ .max_lost = NAN }, NULL),
                   "--max-lost");
    assert_refused(c,
                   hs_run(c, "stud.yaml",
                          &(hs_run_options_t){ .communicator = &(hs_communicator_t){ 0 } }, NULL),
                   "rank");
    assert_refused(c, hs_validate(c, LIST(NULL), NULL, NULL), "POOL");
    assert_refused(
        c, hs_validate(c, LIST("wild"), &(hs_validate_options_t){ .painted = UINT64_MAX }, NULL),
        "--painted");
    assert_refused(c, hs_paint(c, "Ee", "a.png", &(hs_paint_options_t){ .scale = 41 }, NULL),
                   "--scale");
    assert_refused(c, hs_run(c, "stud.yaml", &(hs_run_options_t){ .save_every = -1 }, NULL),
                   "--save-every");
}

static void
callers_handler(G_GNUC_UNUSED const char *reason, G_GNUC_UNUSED const char *file,
                G_GNUC_UNUSED int line, G_GNUC_UNUSED int code)
{
    fail();
}

static void
hs_test_a_call_leaves_the_callers_gsl_and_openmp_as_they_were(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_context_t) context = hs_context_new();
    gsl_set_error_handler(callers_handler);
    omp_set_num_threads(3);
    hs_context_set_threads(context, 1);
    assert_int_equal(hs_design(context, "plain", LIST("base is bay = 60%"), NULL, NULL), HS_OK);
    assert_int_equal(omp_get_max_threads(), 3);
#pragma omp parallel for schedule(dynamic)
    for (int call = 0; call < 12; call++) {
        g_autoptr(hs_context_t) own = hs_context_new();
        hs_odds(own, "plain", "mare", NULL, NULL);
    }
    assert_true(gsl_set_error_handler(NULL) == callers_handler);
}

static void
hs_test_the_exact_tests_match_sums_by_hand(G_GNUC_UNUSED void **state)
{
    assert_near(hs_binomial_p_value(1, 10, 0.5), 22 / 1024.0, 1e-12);
    assert_near(hs_binomial_interval(0, 10, 0.95).high, 1 - pow(0.025, 0.1), 1e-9);
    assert_near(hs_goodness_of_fit_p_value((uint64_t[]){ 3, 0, 0 }, (double[]){ 2, 2, 2 }, 3),
                1 / 9.0, 1e-12);
    /* One of the three ways to pair A, A, a and a gives two homozygotes. */
    assert_near(hs_hardy_weinberg_p_value((uint64_t[]){ 1, 0, 1 }, 2), 1 / 3.0, 1e-12);
    assert_near(hs_hardy_weinberg_p_value((uint64_t[]){ 5 }, 1), 1, 0);

    assert_true(isnan(hs_binomial_p_value(11, 10, 0.5)));
    assert_true(isnan(hs_binomial_p_value(1, 10, NAN)));
    assert_true(isnan(hs_binomial_interval(1, 10, 95).low));
    assert_true(isnan(hs_goodness_of_fit_p_value((uint64_t[]){ 1, 1 }, (double[]){ 2, -1 }, 2)));
    assert_true(isnan(hs_hardy_weinberg_p_value((uint64_t[]){ 0, 0, 0 }, 2)));
}

#define IN_SCRATCH_FOLDER(test)                                                                    \
    cmocka_unit_test_setup_teardown(test, enter_scratch_folder, remove_scratch_folder)

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hs_test_two_frame_carriers_lose_a_quarter_of_their_foals),
        cmocka_unit_test(hs_test_a_bad_code_leaves_the_horse_as_it_was),
        cmocka_unit_test(hs_test_three_wild_founders_in_four_carry_agouti),
        cmocka_unit_test(hs_test_an_answers_fields_are_read_by_pointer),
        IN_SCRATCH_FOLDER(hs_test_one_call_gives_results_verdicts_and_a_report),
        IN_SCRATCH_FOLDER(hs_test_odds_multiply_the_shares_of_foals_that_survive),
        IN_SCRATCH_FOLDER(hs_test_each_call_reads_its_files_afresh_and_replaces_only_when_forced),
        IN_SCRATCH_FOLDER(hs_test_a_contexts_place_makes_a_wild_of_breeds_in_every_call),
        IN_SCRATCH_FOLDER(hs_test_a_stopped_run_is_resumed_in_the_same_context),
        IN_SCRATCH_FOLDER(hs_test_options_out_of_range_are_refused_by_name),
        cmocka_unit_test(hs_test_a_call_leaves_the_callers_gsl_and_openmp_as_they_were),
        cmocka_unit_test(hs_test_the_exact_tests_match_sums_by_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
