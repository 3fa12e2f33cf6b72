/* Round trips and invariants of the parsers, on seeded random input. */
#include "tests/support/catalogue_fixture.h"

#include <inttypes.h>
#include <math.h>

#include "core/catalogue/selector.h"
#include "core/horse/epigenome.h"
#include "core/pool/breed_file.h"
#include "core/spelling/genotype_parser.h"
#include "core/table/horse_list.h"
#include "core/table/horse_table.h"
#include "core/text/json.h"
#include "core/text/words.h"
#include "tests/support/study.h"

enum { TRIES = 200 };

static hs_random_t
stream(void)
{
    return hs_random_keyed(1, 0, 0, 0);
}

/* Any gene but sex and those that follow it. */
static const hs_gene_t *
any_autosome(const hs_catalogue_t *catalogue, hs_random_t *random)
{
    for (;;) {
        const hs_gene_t *gene =
            hs_gene_at(catalogue->genes, (size_t) hs_random_below(random, catalogue->genes->len));
        if (!gene->sex_linked) {
            return gene;
        }
    }
}

/* Every pair is as likely as another, however rare it is in the game. */
static hs_horse_t
any_horse(const hs_catalogue_t *catalogue, hs_random_t *random)
{
    hs_horse_t horse;
    bool stallion = hs_random_below(random, 2);
    hs_horse_init(&horse, catalogue, stallion);
    for (size_t i = 0; i < catalogue->genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, i);
        hs_pair_t pair = (hs_pair_t) hs_random_below(random, gene->num_pairs);
        if (gene != catalogue->sex) {
            horse.pairs[i] = hs_gene_fit_pair(gene, pair, stallion);
        }
    }
    return horse;
}

static void
assert_same_horse(const hs_catalogue_t *catalogue, const hs_horse_t *one, const hs_horse_t *other)
{
    assert_memory_equal(one->pairs, other->pairs, catalogue->genes->len * sizeof(hs_pair_t));
}

static void
test_a_horse_is_the_same_whatever_the_order_of_its_code(void **state)
{
    hs_random_t random = stream();
    for (int i = 0; i < TRIES; i++) {
        hs_horse_t horse = any_horse(*state, &random);
        g_autofree char *code = hs_horse_code(&horse, *state);
        g_auto(GStrv) genes = g_strsplit(code, "-", -1);
        for (size_t left = g_strv_length(genes); left > 1; left--) {
            size_t other = (size_t) hs_random_below(&random, left);
            char *moved = genes[other];
            genes[other] = genes[left - 1];
            genes[left - 1] = moved;
        }
        g_autofree char *shuffled = g_strjoinv("-", genes);
        hs_horse_t coded = hs_test_coded_horse(*state, shuffled);
        assert_same_horse(*state, &coded, &horse);

        g_autoptr(GError) error = NULL;
        hs_genotype_t genotype = { 0 };
        hs_horse_t spelt;
        bool read = hs_genotype_parse(&genotype, *state, shuffled, NULL, &error) &&
                    hs_genotype_horse(&genotype, *state, false, &spelt, &error);
        assert_no_error(error);
        assert_true(read);
        assert_same_horse(*state, &spelt, &horse);
    }
}

static void
test_a_stable_is_the_same_whatever_splits_its_table(void **state)
{
    enum { HORSES = 20 };
    hs_random_t random = stream();
    for (const char *mark = ",;\t"; *mark != '\0'; mark++) {
        hs_horse_t horses[HORSES];
        g_autoptr(GString) table = g_string_new(NULL);
        g_string_printf(table, "Name%cCODE\r\n", *mark);
        for (int i = 0; i < HORSES; i++) {
            horses[i] = any_horse(*state, &random);
            g_autofree char *code = hs_horse_code(&horses[i], *state);
            g_string_append_printf(table, "\"no. %d, jr\"%c%s\n%s", i, *mark, code,
                                   hs_random_below(&random, 3) == 0 ? "\n" : "");
        }
        g_autoptr(GError) error = NULL;
        const hs_horse_table_t file = { .catalogue = *state, .text = table->str, .path = "f" };
        g_autoptr(hs_pedigree_t) pedigree = hs_pedigree_new();
        g_autoptr(GArray) listed = hs_horse_list_read(&file, pedigree, &error);
        assert_no_error(error);
        assert_int_equal(listed->len, HORSES);
        for (int i = 0; i < HORSES; i++) {
            assert_same_horse(*state, &g_array_index(listed, hs_listed_horse_t, i).horse,
                              &horses[i]);
        }
    }
}

/* Writes a selector, with `depth` - 1 levels of brackets, and returns whether the horse matches it.
 */
static bool
write_selector(GString *text, const hs_catalogue_t *catalogue, const hs_horse_t *horse, int depth,
               hs_random_t *random)
{
    if (depth == 0) {
        const hs_gene_t *gene = any_autosome(catalogue, random);
        size_t allele = (size_t) hs_random_below(random, gene->num_alleles);
        g_string_append_printf(text, "%s has %s", gene->key, gene->alleles[allele]);
        return hs_pair_allele(horse->pairs[gene->index], 0) == allele ||
               hs_pair_allele(horse->pairs[gene->index], 1) == allele;
    }
    bool any = false;
    bool all = true;
    for (uint64_t left = hs_random_below(random, 4) + 1; left > 0; left--) {
        bool negated = hs_random_below(random, 3) == 0;
        g_string_append(text, negated ? "not " : "");
        g_string_append(text, depth > 1 ? "(" : "");
        all &= write_selector(text, catalogue, horse, depth - 1, random) != negated;
        g_string_append(text, depth > 1 ? ")" : "");
        bool ends_group = left == 1 || hs_random_below(random, 2) == 0;
        g_string_append(text, left == 1 ? "" : ends_group ? " or " : " and ");
        any |= ends_group && all;
        all |= ends_group;
    }
    return any;
}

static void
test_a_selector_picks_the_horses_that_its_logic_says(void **state)
{
    hs_random_t random = stream();
    int matches = 0;
    for (int i = 0; i < TRIES; i++) {
        hs_horse_t horse = any_horse(*state, &random);
        g_autoptr(GString) text = g_string_new(NULL);
        bool expected = write_selector(text, *state, &horse, i % 4, &random);
        g_autoptr(GError) error = NULL;
        g_autoptr(hs_selector_t) selector = hs_selector_parse(*state, text->str, &error);
        assert_no_error(error);
        assert_int_equal(hs_rule_holds(selector->rule, &horse), expected);
        matches += expected;
    }
    assert_in_range(matches, TRIES / 10, TRIES - TRIES / 10);
}

static void
test_a_share_of_horses_is_the_same_however_it_is_written(G_GNUC_UNUSED void **state)
{
    hs_random_t random = stream();
    for (int i = 0; i < TRIES; i++) {
        uint64_t herd = hs_random_below(&random, UINT64_C(2) << i % 40) + 1;
        uint64_t horses = hs_random_below(&random, herd + 1);
        double expected = (double) horses / (double) herd;
        g_autofree char *forms = g_strdup_printf(
            "%" PRIu64 "/%" PRIu64 "|%s in %s|%.17g|%.17g%%", horses, herd,
            hs_count_text(horses).text, hs_count_text(herd).text, expected, 100 * expected);
        g_auto(GStrv) texts = g_strsplit(forms, "|", -1);
        for (char **text = texts; *text != NULL; text++) {
            double share = NAN;
            assert_true(hs_parse_share(*text, &share, NULL));
            assert_near(share, expected, 1e-15 * expected);
        }
    }
}

static void
test_a_horse_keeps_the_hue_that_its_epigenome_code_gives(void **state)
{
    const hs_gene_t *gene = hs_catalogue_find(*state, "hued_pangare");
    hs_random_t random = stream();
    for (int i = 0; i < TRIES; i++) {
        double hues[2] = { 360 * hs_random_uniform(&random), 360 * hs_random_uniform(&random) };
        g_autofree char *text =
            g_strdup_printf("hued_pangare=hue:%.17g/p:%d,hue:%.17g", hues[0], i + 1, hues[1]);
        g_autoptr(hs_epigenome_code_t) code = hs_epigenome_code_parse(*state, text, NULL, NULL);
        assert_non_null(code);
        for (int slot = 0; slot < 2; slot++) {
            const hs_epigenome_t epigenome = { .seed = i, .given = code };
            g_autofree hs_gene_copy_t *copy = hs_epigenome_copy(&epigenome, gene, slot);
            assert_near(copy->values[hs_gene_value(gene, "hue")].numbers[0], hues[slot], 1e-6);
        }
    }
}

static void
assert_shares(const hs_pool_t *pool, const hs_gene_t *gene, const double *weights, double total)
{
    g_autofree double *shares = g_new0(double, gene->num_pairs);
    hs_pool_pair_shares(pool, gene, false, shares);
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        assert_near(shares[pair], weights[pair] / total, 1e-12);
    }
}

static void
test_founders_follow_their_weights_in_a_breed_file_and_in_a_scenario(void **state)
{
    hs_random_t random = stream();
    for (int i = 0; i < TRIES / 5; i++) {
        const hs_gene_t *gene = any_autosome(*state, &random);
        g_autofree double *weights = g_new0(double, gene->num_pairs);
        double total = 0;
        g_autoptr(GString) entries = g_string_new(NULL);
        g_autoptr(GString) rows = g_string_new(NULL);
        for (hs_pair_t pair = 0; pair < gene->num_pairs;
             pair += (hs_pair_t) (1 + hs_random_below(&random, 3))) {
            total += weights[pair] = exp(10 * hs_random_normal(&random));
            g_autofree char *text = hs_gene_pair_text(gene, pair);
            g_string_append_printf(entries, "%s{\"pair\": \"%s\", \"weight\": %.17g}",
                                   pair > 0 ? ", " : "", text, weights[pair]);
            g_string_append_printf(rows, "%s: %.17g, ", text, weights[pair]);
        }
        g_autofree char *file = g_strdup_printf(
            "{\"id\": \"a\", \"name\": \"A\", \"genes\": {\"horsegenetics.%s\": [%s]}}", gene->key,
            entries->str);
        g_autoptr(hs_node_t) root = hs_node_parse(file, "f", HS_GAME_JSON, NULL);
        g_autoptr(hs_pool_t) breed = hs_breed_read(*state, root, NULL, NULL);
        assert_non_null(breed);
        assert_shares(breed, gene, weights, total);

        g_autoptr(hs_study_t) study =
            hs_test_study("{generations: 0, herd: {size: 2, pool: wild, genes: {%s: {%s}}}}",
                          gene->key, rows->str);
        assert_shares(hs_scenario_herd(g_ptr_array_index(study->points, 0), 0)->pool,
                      hs_catalogue_find(study->catalogue, gene->key), weights, total);
    }
}

static void
test_a_breeds_name_survives_being_written_and_read(G_GNUC_UNUSED void **state)
{
    const char *const *letters =
        HS_NAMES("a", " ", "'", "\"", "\\", "/", "\n", "\t", "\x01", ":", "#", "é", "馬", "🐎");
    hs_random_t random = stream();
    for (int i = 0; i < TRIES; i++) {
        g_autoptr(GString) name = g_string_new(NULL);
        for (int length = 0; length < i; length++) {
            g_string_append(name,
                            letters[hs_random_below(&random, g_strv_length((char **) letters))]);
        }
        g_autoptr(hs_node_t) breed = hs_node_new(HS_NODE_MAP);
        hs_json_text(breed, "name", name->str);
        g_autofree char *file = hs_json_write(breed);
        for (hs_syntax_t syntax = HS_YAML; syntax <= HS_GAME_JSON; syntax++) {
            g_autoptr(GError) error = NULL;
            g_autoptr(hs_node_t) again = hs_node_parse(file, "f", syntax, &error);
            assert_no_error(error);
            assert_string_equal(hs_node_get(again, "name")->text, name->str);
        }
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_horse_is_the_same_whatever_the_order_of_its_code),
        cmocka_unit_test(test_a_stable_is_the_same_whatever_splits_its_table),
        cmocka_unit_test(test_a_selector_picks_the_horses_that_its_logic_says),
        cmocka_unit_test(test_a_share_of_horses_is_the_same_however_it_is_written),
        cmocka_unit_test(test_a_horse_keeps_the_hue_that_its_epigenome_code_gives),
        cmocka_unit_test(test_founders_follow_their_weights_in_a_breed_file_and_in_a_scenario),
        cmocka_unit_test(test_a_breeds_name_survives_being_written_and_read),
    };
    return cmocka_run_group_tests(tests, hs_test_catalogue_setup, hs_test_catalogue_teardown);
}
