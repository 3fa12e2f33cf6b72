#include "tests/support/support.h"

#include <math.h>

#include "core/pool/breed_file.h"
#include "core/pool/pool_load.h"

#define GENE(key, rows) "'horsegenetics." key "': [" rows "]"
#define ROW(pair, weight) "{'pair': '" pair "', 'weight': " #weight "}"
#define HORNS                                                                                      \
    "'count_groups': [{'counts': [5, 3, 2, 0], 'loci': {'horsegenetics.roan': 'Rn/Rn', "           \
    "'horsegenetics.silver': 'Z/Z', " GENE("tobiano", ROW("To/To", 1) "," ROW("To/to", 3)) "}}]"

typedef struct {
    hs_catalogue_t *catalogue;
    GPtrArray *findings;
    hs_pool_t *pool;
    GError *error;
} stud_t;

static int
set_up(void **state)
{
    stud_t *stud = *state = g_new0(stud_t, 1);
    stud->catalogue = hs_catalogue_load(NULL, NULL, NULL, NULL);
    stud->findings = hs_findings_new();
    return stud->catalogue == NULL;
}

static int
tear_down(void **state)
{
    stud_t *stud = *state;
    hs_pool_free(stud->pool);
    g_clear_error(&stud->error);
    g_ptr_array_unref(stud->findings);
    hs_catalogue_free(stud->catalogue);
    g_free(stud);
    return 0;
}

/* The fields, with ' for ", start on line 2. */
static void
try_breed(stud_t *stud, const char *fields)
{
    g_autofree char *text = g_strdup_printf("{'id': 'fen', 'name': 'Fen',\n%s}", fields);
    g_clear_pointer(&stud->pool, hs_pool_free);
    g_clear_error(&stud->error);
    g_ptr_array_set_size(stud->findings, 0);
    g_autoptr(hs_node_t) root =
        hs_node_parse(g_strdelimit(text, "'", '"'), "f", HS_GAME_JSON, &stud->error);
    assert_no_error(stud->error);
    stud->pool = hs_breed_read(stud->catalogue, root, stud->findings, &stud->error);
}

static void
breed(stud_t *stud, const char *fields)
{
    try_breed(stud, fields);
    assert_no_error(stud->error);
}

static double
share_of_sex(const stud_t *stud, const char *key, const char *text, bool stallion)
{
    const hs_gene_t *gene = hs_catalogue_find(stud->catalogue, key);
    hs_pair_t pair = 0;
    assert_true(gene != NULL && hs_gene_parse_pair(gene, text, &pair, NULL));
    g_autofree double *shares = g_new(double, gene->num_pairs);
    hs_pool_pair_shares(stud->pool, gene, stallion, shares);
    return shares[pair];
}

#define assert_share(key, pair, expected)                                                          \
    assert_near(share_of_sex(stud, key, pair, false), expected, 1e-12)

static void
test_wild_founders_draw_every_table_but_the_eyes(void **state)
{
    stud_t *stud = *state;
    stud->pool = hs_pool_load(stud->catalogue, "wild", NULL, NULL, NULL);
    assert_share("hued_pangare", "Hpa/n", 0.00114);
    assert_share("patn1", "PATN1/n", 0.34 * (1 - pow(39.0 / 40, 2)));
    assert_share("eye_colour_left", "Brn/Brn", 1);
    assert_share("brindle", "Brn/Brn", 0.01);
    assert_near(share_of_sex(stud, "brindle", "Brn/Y", true), 0.1, 1e-12);
}

static void
test_an_unnamed_gene_is_default_unless_it_is_for_performance_or_fertility(void **state)
{
    stud_t *stud = *state;
    breed(stud,
          "'genes': {" GENE("agouti", ROW("A/a", 1) "," ROW("a/A", 2) ",{'pair': 'A/A'}") "}");
    assert_share("agouti", "A/a", 0.75);
    assert_share("agouti", "a/a", 0);
    assert_share("extension", "E/E", 1);
    assert_share("plod1", "N/N", 1);
    assert_share("diet", "n/n", 1);
    assert_share("magic_cold", "n/n", 1);
    assert_share("body_size", "n/n", 1);
    assert_share("mstn", "C/C", 0.35 * 0.35);
    assert_share("fertility", "n/sf", 0.06);
    assert_int_equal(stud->findings->len, 0);
}

static void
test_a_strain_replaces_the_breeds_pools_and_stats_one_by_one(void **state)
{
    stud_t *stud = *state;
    breed(stud,
          "'stats': {'speed': 8, 'pull': 8}, 'genes': {" GENE(
              "dun",
              ROW("D/D",
                  1)) "}, "
                      "'strains': [{'name': 'a', 'weight': 3}, {'name': 'b', 'stats': {'pull': 2}, "
                      "'genes': {" GENE("dun", ROW("d1/d1", 1)) "}}, {'name': 'c', 'weight': 0}]");
    assert_share("dun", "d1/d1", 0.25);
    assert_share("dun", "D/D", 0.75);
    assert_share("magic_pull", "Weak/Weak", 0.25);
    assert_share("magic_speed", "Swift/Swift", 1);
}

static void
test_stats_imply_the_body_stat_pairs(void **state)
{
    static const struct {
        const char *stats, *gene, *pair;
        double share;
    } cases[] = {
        { "'speed': 5", "magic_speed", "n/n", 1 },
        { "'speed': 4", "magic_speed", "Sluggish/Sluggish", 1 },
        { "'speed': [9, 4]", "magic_speed", "Swift/Swift", 1 },
        { "'jump': [3, 10]", "magic_jump", "Leaden/Leaden", 1 },
        { "'pull': [4.6, 5.4]", "magic_pull", "n/n", 1 },
        { "'size': [0.94, 1.06]", "body_size", "n/n", 1 },
        { "'size': [0.95, 1.1]", "body_size", "Big/n", 1 },
        { "'size': [0.6, 0.9]", "body_size", "Small/Small", 1.0 / 3 },
        { "'size': [0.9, 1.4]", "body_size", "Big/Big", 0.25 },
        { "'size': 1.3", "body_size", "Big/n", 0.5 },
        { "'size': 2", "body_size", "Big/Big", 1 },
        { "'height': [16.8, 17.85]", "body_size", "Big/Big", 0.5 },
    };
    stud_t *stud = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *fields = g_strdup_printf("'stats': {%s}", cases[i].stats);
        breed(stud, fields);
        assert_share(cases[i].gene, cases[i].pair, cases[i].share);
    }
}

static void
test_a_count_group_sets_as_many_loci_as_it_draws(void **state)
{
    enum { FOUNDERS = 20000 };
    stud_t *stud = *state;
    breed(stud, HORNS);
    assert_share("tobiano", "To/to", 0.75 * (0.3 + 2 * 0.2) / 3);
    const hs_count_group_t *group = hs_pool_strain(stud->pool, 0)->count_groups->pdata[0];
    hs_random_t random = hs_random_keyed(1, 0, 0, 0);
    double by_count[4] = { 0 };
    double by_locus[3] = { 0 };
    for (int i = 0; i < FOUNDERS; i++) {
        hs_horse_t horse;
        hs_pool_found(stud->pool, stud->catalogue, false, &random, &horse);
        size_t count = 0;
        for (size_t locus = 0; locus < 3; locus++) {
            const hs_gene_t *gene = group->genes[locus];
            bool set = horse.pairs[gene->index] != hs_gene_default_pair(gene, false);
            count += set;
            by_locus[locus] += set;
        }
        by_count[count]++;
    }
    double tolerance = 5 * sqrt(0.25 / FOUNDERS);
    assert_near(by_count[1] / FOUNDERS, 0.3, tolerance);
    assert_near(by_count[2] / FOUNDERS, 0.2, tolerance);
    assert_near(by_count[3], 0, 0);
    for (size_t locus = 0; locus < 3; locus++) {
        assert_near(by_locus[locus] / FOUNDERS, 0.7 / 3, tolerance);
    }
}

static void
test_replacing_one_locus_of_a_group_leaves_the_others_odds(void **state)
{
    stud_t *stud = *state;
    breed(stud, HORNS);
    const hs_gene_t *roan = hs_catalogue_find(stud->catalogue, "roan");
    g_autoptr(hs_pair_table_t) table =
        hs_table_new(roan, stud->catalogue->sex, &(hs_pair_share_t){ hs_pair(0, 1), 1 }, 1);
    hs_pool_set_table(stud->pool, roan, table);
    assert_share("roan", "Rn/rn", 1);
    assert_share("silver", "Z/Z", 0.7 / 3);
    const hs_count_group_t *group = hs_pool_strain(stud->pool, 0)->count_groups->pdata[0];
    assert_near(group->counts[2], 0.2 / 3, 1e-12);
}

static void
test_a_stallion_founder_has_one_brindle_allele(void **state)
{
    stud_t *stud = *state;
    breed(stud, "'genes': {" GENE("brindle", ROW("Brn/Brn", 1) "," ROW("n/n", 3)) "}");
    assert_near(share_of_sex(stud, "brindle", "Brn/Y", true), 0.25, 1e-12);
    assert_share("brindle", "Brn/Brn", 0.25);
}

static void
test_a_mix_holds_each_breed_by_its_spawn_weight(void **state)
{
    stud_t *stud = *state;
    breed(stud,
          "'biomes': ['a:b'], 'commonness': ' Rare', 'genes': {" GENE("dun", ROW("D/D", 1)) "}");
    g_autoptr(hs_pool_t) rare = g_steal_pointer(&stud->pool);
    breed(stud, "'biomes': ['a:b']");
    g_autoptr(hs_pool_t) moderate = g_steal_pointer(&stud->pool);
    breed(stud, "'biomes': ['a:b'], 'spawn': ['stable']");
    g_autoptr(hs_pool_t) tame = g_steal_pointer(&stud->pool);
    stud->pool =
        hs_pool_mix((hs_pool_t *[]){ rare, moderate, tame },
                    (double[]){ rare->spawn_weight, moderate->spawn_weight, tame->allows_wild }, 3);
    assert_share("dun", "D/D", 1.5 / 7.5);
}

static void
test_unknown_genes_are_bred_as_plain_loci_with_one_note(void **state)
{
    stud_t *stud = *state;
    breed(stud, "'genes': {" GENE("tide_sense", ROW("R+/T+", 1) "," ROW("n/n", 1)) "," GENE(
                    "kelp_mane", ROW("Klp/n", 1)) "}");
    assert_share("tide_sense", "T+/R+", 0.5);
    assert_int_equal(stud->findings->len, 1);
    assert_contains(((hs_finding_t *) stud->findings->pdata[0])->message,
                    "tide_sense and kelp_mane");
}

static void
test_a_band_sets_a_founders_hue_and_seed(void **state)
{
    stud_t *stud = *state;
    breed(stud, "'bands': {'horsegenetics.hued_pangare': {'hue': [220, 180]}, "
                "'horsegenetics.roan': {'seed': '-2'}}, 'strains': [{'name': 'a'}]");
    const GArray *bands = hs_pool_strain(stud->pool, 0)->bands;
    assert_int_equal(bands->len, 2);
    assert_near(g_array_index(bands, hs_band_t, 0).low, 180, 0);
    assert_true(g_array_index(bands, hs_band_t, 1).seed == UINT64_MAX - 1);
}

static void
test_a_breed_loads_where_the_game_only_warns(void **state)
{
    static const char *const cases[][2] = {
        { "'genes': {" GENE("dun", ROW("d/d", 1) "," ROW("D/D", 1)) "}", "unknown-allele" },
        { "'genes': {" GENE("dun", ROW("D / D", 1)) "}", "unknown-allele" },
        { "'genes': {" GENE("dun", ROW("D/D", -1)) "}", "no-weight" },
        { "'genes': {" GENE("dun", "") "}", "empty-pool" },
        { "'genes': {" GENE("sex", ROW("X/X", 1)) "}", "sex-pool" },
        { "'genes': {" GENE("aguoti", ROW("A/a", 1)) "}", "near-miss" },
        { "'genes': {'dun': [" ROW("D/D", 1) "]}", "short-key" },
        { "'genes': {'other.moss': 4}", "unknown-gene" },
        { "'biomes': ['minecraft:plain']", "unknown-biome" },
        { "'stats': {'health': [6, 9]}", "range-cut" },
        { "'stats': {'pull': 9}, 'genes': {" GENE("magic_pull", ROW("n/n", 1)) "}",
          "stat-and-pool" },
        { "'count_groups': [{'counts': [1], 'loci': {}}]", "empty-group" },
        { "'count_groups': [{'counts': [1, 1, 1], 'loci': {'horsegenetics.dun': 'D/D'}}]",
          "excess-counts" },
        { "'bands': {'horsegenetics.body_size': {'delta': 1}}", "body-stat-band" },
        { "'bands': {'horsegenetics.hued_pangare': {'heu': 1}}", "unknown-value" },
    };
    stud_t *stud = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        breed(stud, cases[i][0]);
        assert_true(stud->findings->len > 0);
        const hs_finding_t *finding = stud->findings->pdata[0];
        assert_string_equal(finding->code, cases[i][1]);
        assert_contains(finding->where, "f:2:");
    }
}

static void
test_a_breed_that_only_herdsim_reads_holds_the_games_reason(void **state)
{
    static const char *const cases[][2] = {
        { "'hardy': true, 'spawn_time': 'Day'", "'hardy' is an old field; remove it" },
        { "'stats': {'height': 15.75}", "write \"size\": [1, 1]" },
        { "'strains': [{'name': 'a', 'stats': {'height': 12}}]", "'height'" },
        { "'spawn_time': 'Night'", "write \"night\"" },
        { "'undead_of': 'ZOMBIE'", "write \"zombie\"" },
    };
    stud_t *stud = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        breed(stud, cases[i][0]);
        assert_contains(stud->pool->rejection, cases[i][1]);
        const hs_finding_t *finding = stud->findings->pdata[0];
        assert_int_equal(finding->severity, HS_FAULT);
        assert_contains(finding->message, stud->pool->rejection);
    }
    breed(stud, "'spawn': [' Wild '], 'spawn_time': 'day', 'biomes': ['terralith:plain']");
    assert_null(stud->pool->rejection);
    assert_int_equal(stud->findings->len, 0);
    assert_near(stud->pool->spawn_weight, 6, 0);
}

static void
test_a_stored_file_is_rejected_for_its_mark_its_list_or_its_name(void **state)
{
#define FEN "{\"id\": \"fen\", \"name\": \"Fen\", \"hardy\": true}"
    static const char *const cases[][3] = { { "a.json", "\xEF\xBB\xBF" FEN, "byte-order mark" },
                                            { "b.json", "[" FEN "]", "bundle" },
                                            { "index.json", FEN, "rename" } };
    stud_t *stud = *state;
    g_autoptr(hs_sources_t) sources = hs_sources_new();
    sources->sealed = true;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        hs_sources_add(sources, cases[i][0], cases[i][1]);
        g_autoptr(hs_pool_t) pool = hs_pool_load(stud->catalogue, cases[i][0], sources, NULL, NULL);
        g_autoptr(hs_pool_t) mix = hs_pool_mix(&pool, &(double){ 1 }, 1);
        assert_contains(mix->rejection, cases[i][2]);
    }
}

static void
test_a_breed_is_refused_where_the_game_refuses_it(void **state)
{
    static const char *const cases[][2] = {
        { "'gense': {}", "Did you mean 'genes'?" },
        { "'id': 'Fen'", "capitals" },
        { "'id': 'splice'", "keeps the id" },
        { "'id': ' '", "blank" },
        { "'name': null", "text" },
        { "'kind': 'Magical'", "capitals" },
        { "'commonness': 'very rare'", "very_rare" },
        { "'commonness': 'rare', 'spawn_weight': 2", "not both" },
        { "'spawn': ['wlid']", "'wild'" },
        { "'spawn_ground': ['sand']", "colon" },
        { "'spawn_in_dark': true", "spawn_ground" },
        { "'price': [1, 2, 3]", "two numbers" },
        { "'notes': 'small'", "a list" },
        { "'herd': {'bachelor_chance': 2}", "0 to 1" },
        { "'herd': {'bachelor': {'mares': [0, 1.5]}}", "whole" },
        { "'stats': {'sped': 1}", "'speed'" },
        { "'stats': {'size': 0}", "above 0" },
        { "'stats': {'pull': 1e999}", "a number" },
        { "'genes': []", "an object" },
        { "'genes': {" GENE("dun", ROW("DD", 1)) "}", "not a pair" },
        { "'genes': {" GENE("dun", ROW("D/", 1)) "}", "not a pair" },
        { "'genes': {" GENE("dun", ROW("D/D", '1')) "}", "a number" },
        { "'genes': {" GENE("dun", "{'weight': 1}") "}", "'pair' is missing" },
        { "'genes': {" GENE("dun", ROW("D/D", 1e308) "," ROW("D/d1", 1e308)) "}", "too large" },
        { "'strains': [{'weight': 1}]", "'name' is missing" },
        { "'strains': [{'name': 'a', 'bands': {}}]", "unknown field" },
        { "'count_groups': [{'counts': [], 'loci': {}}]", "needs a weight" },
        { "'count_groups': [{'counts': [1, -1], 'loci': {}}]", "0 or more" },
        { HORNS ", 'genes': {" GENE("roan", ROW("Rn/rn", 1)) "}", "also on line 2" },
        { "'bands': {'horsegenetics.roan': {'seed': 1.5}}", "whole number" },
    };
    stud_t *stud = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        try_breed(stud, cases[i][0]);
        const char *message = stud->error != NULL ? stud->error->message : cases[i][0];
        assert_contains(message, "f:2:");
        assert_contains(message, cases[i][1]);
        assert_null(stud->pool);
    }
}

static void
test_every_sample_breed_of_the_game_loads(void **state)
{
    stud_t *stud = *state;
    g_autofree char *folder = hs_test_shared_path("samples/breeds");
    g_auto(GStrv) paths = hs_sources_list(NULL, folder, ".json", NULL);
    g_autoptr(GPtrArray) breeds =
        hs_breed_folder_load(stud->catalogue, folder, NULL, stud->findings, &stud->error);
    assert_no_error(stud->error);
    assert_int_equal(breeds->len, g_strv_length(paths));
    for (size_t i = 0; i < stud->findings->len; i++) {
        const hs_finding_t *finding = stud->findings->pdata[i];
        if (!g_strv_contains(HS_NAMES("plain-locus", "old-field"), finding->code)) {
            fail_msg("%s: %s", finding->where, finding->message);
        }
    }
}

#define stud_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int
main(void)
{
    const struct CMUnitTest tests[] = {
        stud_test(test_wild_founders_draw_every_table_but_the_eyes),
        stud_test(test_an_unnamed_gene_is_default_unless_it_is_for_performance_or_fertility),
        stud_test(test_a_strain_replaces_the_breeds_pools_and_stats_one_by_one),
        stud_test(test_stats_imply_the_body_stat_pairs),
        stud_test(test_a_count_group_sets_as_many_loci_as_it_draws),
        stud_test(test_replacing_one_locus_of_a_group_leaves_the_others_odds),
        stud_test(test_a_stallion_founder_has_one_brindle_allele),
        stud_test(test_a_mix_holds_each_breed_by_its_spawn_weight),
        stud_test(test_unknown_genes_are_bred_as_plain_loci_with_one_note),
        stud_test(test_a_band_sets_a_founders_hue_and_seed),
        stud_test(test_a_breed_loads_where_the_game_only_warns),
        stud_test(test_a_breed_that_only_herdsim_reads_holds_the_games_reason),
        stud_test(test_a_stored_file_is_rejected_for_its_mark_its_list_or_its_name),
        stud_test(test_a_breed_is_refused_where_the_game_refuses_it),
        stud_test(test_every_sample_breed_of_the_game_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
