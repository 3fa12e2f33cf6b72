#include "core/catalogue/rule_search.h"
#include "core/catalogue/selector.h"
#include "tests/support/catalogue_fixture.h"

static hs_selector_t *
parse(void **state, const char *text)
{
    g_autoptr(GError) error = NULL;
    hs_selector_t *selector = hs_selector_parse(*state, text, &error);
    assert_no_error(error);
    return selector;
}

static void
a_palomino_mare_is_picked_by_what_is_true_of_her(void **state)
{
    hs_horse_t mare =
        hs_test_coded_horse(*state, "extension=e/e-agouti=A/a-matp=Cr/N-mushroom=Mu/mu");
    const char *const *truths =
        HS_NAMES("agouti has A", "agouti is a/A", "ASIP is _ / A", "not agouti shows",
                 "Color IS Palomino", "base is not bay", "horsegenetics.matp is single cream",
                 "not mushroom shows", "mare or stallion and gray shows",
                 "not (stallion or kit has BOOSTER)", "agouti is not A/A");
    for (; *truths != NULL; truths++) {
        g_autofree char *opposite = g_strdup_printf("not (%s)", *truths);
        g_autoptr(hs_selector_t) yes = parse(state, *truths);
        g_autoptr(hs_selector_t) no = parse(state, opposite);
        assert_true(hs_rule_holds(yes->rule, &mare));
        assert_false(hs_rule_holds(no->rule, &mare));
    }
}

static void
the_echo_reads_as_a_sentence_and_heads_off_the_traps(void **state)
{
    g_autoptr(hs_selector_t) plain =
        parse(state, "base is chestnut and not (mare and agouti has A)");
    assert_string_equal(plain->words,
                        "are chestnut-based and (are stallions or do not carry bay (A))");
    assert_int_equal(plain->notes->len, 0);
    g_autoptr(hs_selector_t) traps = parse(state, "agouti is bay or voided shows");
    assert_int_equal(traps->notes->len, 2);
    assert_contains(traps->notes->pdata[0], "middle shade");
    assert_contains(traps->notes->pdata[1], "without white");
}

static void
a_slip_gets_its_fix(void **state)
{
    g_autofree char *deep = g_strnfill(HS_MAX_NESTING + 2, '(');
    g_autofree char *huge = g_strnfill(HS_MAX_SELECTOR_BYTES + 1, 'x');
    const char *const *cases = HS_NAMES(
        "agoti has A", "'agouti'", "matp has cr", "Cr", "agouti is Aa", "agouti is A/a", "palomino",
        "colour is palomino", "colour is palamino", "'palomino'", "(mare", "never closed", "mare)",
        "no '('", "mare and", "missing at the end", "", "missing", "base is bay agouti has A",
        "before 'agouti'", deep, "nested", huge, "longer than");
    for (; *cases != NULL; cases += 2) {
        g_autoptr(GError) error = NULL;
        assert_null(hs_selector_parse(*state, cases[0], &error));
        assert_contains(error->message, cases[1]);
    }
}

static bool
can_hold(void **state, const char *text, bool *const *possible)
{
    g_autoptr(hs_selector_t) selector = parse(state, text);
    return hs_rule_can_hold(selector->rule, possible);
}

static void
no_chestnut_can_be_a_bay(void **state)
{
    assert_false(can_hold(state, "base is chestnut and agouti shows", NULL));
    assert_false(can_hold(state, "agouti is seal-brown and shade is not ShD/ShD", NULL));
    assert_true(can_hold(state, "colour is silver-grullo and leopard is fewspot", NULL));
    bool only_chestnut[] = { false, false, true };
    bool *possible[HS_MAX_GENES] = { NULL };
    possible[hs_catalogue_find(*state, "extension")->index] = only_chestnut;
    assert_false(can_hold(state, "colour is buckskin", possible));
    assert_true(can_hold(state, "colour is palomino", possible));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_palomino_mare_is_picked_by_what_is_true_of_her),
        cmocka_unit_test(the_echo_reads_as_a_sentence_and_heads_off_the_traps),
        cmocka_unit_test(a_slip_gets_its_fix),
        cmocka_unit_test(no_chestnut_can_be_a_bay),
    };
    return cmocka_run_group_tests(tests, hs_test_catalogue_setup, hs_test_catalogue_teardown);
}
