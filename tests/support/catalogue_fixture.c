#include "tests/support/catalogue_fixture.h"

#include "core/horse/body.h"
#include "core/stable/game_code.h"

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

void
hs_test_body(const hs_horse_t *horse, const hs_catalogue_t *catalogue,
             double deltas[HS_NUM_STATS][2], double numbers[HS_NUM_STATS])
{
    hs_body_t body = hs_body_plain();
    double sums[HS_NUM_STATS] = { 0 };
    for (size_t i = 0; i < catalogue->genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, i);
        hs_body_add_pair(&body, gene, horse->pairs[i], HS_HEALTH_FULL);
        for (int slot = 0; slot < 2 && gene->kind == HS_KIND_BODY_STAT; slot++) {
            double delta =
                deltas != NULL ? deltas[gene->stat][slot] : gene->values[gene->tracked_value].mean;
            sums[gene->stat] += hs_body_copy(gene, hs_pair_allele(horse->pairs[i], slot), delta);
        }
    }
    for (int stat = 0; stat < HS_NUM_STATS; stat++) {
        numbers[stat] =
            hs_body_value(stat, body.adds[stat], body.size_factor, body.magic[stat], sums[stat]);
    }
}
