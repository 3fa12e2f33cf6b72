#include "tests/support/catalogue_fixture.h"

int
hs_test_catalogue_setup(void **state)
{
    *state = hs_catalogue_load(NULL, NULL, NULL, NULL);
    return *state == NULL;
}

int
hs_test_catalogue_teardown(void **state)
{
    hs_catalogue_free(*state);
    return 0;
}

hs_horse_t
hs_test_coded_horse(const hs_catalogue_t *catalogue, const char *code)
{
    hs_horse_t horse;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) findings = hs_findings_new();
    hs_horse_read_code(&horse, catalogue, code, findings, &error);
    assert_no_error(error);
    assert_int_equal(findings->len, 0);
    return horse;
}

const hs_outcome_t *
hs_test_class(const hs_horse_t *horse, const hs_classification_t *classification)
{
    const hs_outcome_t *outcome = classification->outcomes;
    while (!hs_rule_holds(outcome->rule, horse)) {
        outcome++;
    }
    return outcome;
}
