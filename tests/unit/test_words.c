#include "tests/support/support.h"

#include "core/text/document.h"
#include "core/text/words.h"

static void
test_three_horses_in_four_can_be_written_many_ways(G_GNUC_UNUSED void **state)
{
    for (const char *const *text =
             HS_NAMES("75%", " 75 % ", "0.75", ".75", "3/4", "3 IN 4", "750 in 1,000", "7.5e-1");
         *text != NULL; text++) {
        double share = 0;
        assert_true(hs_parse_share(*text, &share, NULL));
        assert_near(share, 0.75, 0);
    }
    for (const char *const *text =
             HS_NAMES("75", "101%", "-1%", "0,75", "0,750", "1/0", "nan", "inf", "0x1", "", "%");
         *text != NULL; text++) {
        double share = 0;
        assert_false(hs_parse_share(*text, &share, NULL));
    }
}

static void
test_a_herd_is_a_whole_number_of_horses(G_GNUC_UNUSED void **state)
{
    uint64_t count = 0;
    for (const char *const *text = HS_NAMES("100000", "100,000", "100_000", "100 000", "1e5");
         *text != NULL; text++) {
        assert_true(hs_parse_count(*text, 1, 100000, &count, NULL));
        assert_int_equal(count, 100000);
    }
    for (const char *const *text = HS_NAMES("1,5", "1.5", "1.000", "-4", "0", "100001", "", "4x");
         *text != NULL; text++) {
        assert_false(hs_parse_count(*text, 1, 100000, &count, NULL));
    }
    assert_true(hs_parse_count("18446744073709551615", 0, UINT64_MAX, &count, NULL));
    assert_true(count == UINT64_MAX);
    assert_false(hs_parse_count("18446744073709551616", 0, UINT64_MAX, &count, NULL));
}

static void
test_a_slip_in_a_genes_name_finds_the_gene(G_GNUC_UNUSED void **state)
{
    const char *const *names = HS_NAMES("agouti", "dun", "hued_pangare", "pangare");
    assert_string_equal(hs_nearest_name("aguoti", names), "agouti");
    assert_string_equal(hs_nearest_name("Hued Pangar", names), "hued_pangare");
    assert_null(hs_nearest_name("dust", names));
    g_autofree char *fix = hs_suggestion("tobiano", names);
    assert_string_equal(fix, "Use agouti, dun, hued_pangare or pangare.");
}

static void
test_a_long_name_is_cut_between_letters(G_GNUC_UNUSED void **state)
{
    for (const char *const *letter = HS_NAMES("a", "é", "馬", "🐎"); *letter != NULL; letter++) {
        g_autoptr(GString) name = g_string_new("x");
        assert_string_equal(hs_excerpt(*letter).text, *letter);
        for (int i = 0; i < 200; i++) {
            g_string_append(name, *letter);
        }
        assert_true(g_utf8_validate(hs_excerpt(name->str).text, -1, NULL));
        assert_true(g_str_has_suffix(hs_excerpt(name->str).text, "..."));
        assert_true(g_utf8_validate(hs_phrase("%s", name->str).text, -1, NULL));
        assert_true(g_utf8_validate(hs_phrase("x%s", name->str).text, -1, NULL));
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_three_horses_in_four_can_be_written_many_ways),
        cmocka_unit_test(test_a_herd_is_a_whole_number_of_horses),
        cmocka_unit_test(test_a_slip_in_a_genes_name_finds_the_gene),
        cmocka_unit_test(test_a_long_name_is_cut_between_letters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
