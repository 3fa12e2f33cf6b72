#include "analysis/odds/sampled.h"
#include "tests/support/catalogue_fixture.h"
#include "tests/support/support.h"

/* Gives that share of the founders a pair, and the rest the default pair. */
static const hs_gene_t *
give(hs_pool_t *pool, const hs_catalogue_t *catalogue, const char *key, const char *pair,
     double share)
{
    const hs_gene_t *gene = hs_catalogue_find(catalogue, key);
    hs_pair_share_t rows[] = { { 0, share }, { hs_gene_default_pair(gene, false), 1 - share } };
    assert_true(hs_gene_parse_pair(gene, pair, &rows[0].pair, NULL));
    g_autoptr(hs_pair_table_t) table = hs_table_new(gene, catalogue->sex, rows, share < 1 ? 2 : 1);
    hs_pool_set_table(pool, gene, table);
    return gene;
}

static hs_pool_t *
risky_pool(const hs_catalogue_t *catalogue)
{
    hs_pool_t *pool = hs_pool_plain();
    give(pool, catalogue, "ednrb", "O/N", 1);
    give(pool, catalogue, "plod1", "ffs/N", 1);
    give(pool, catalogue, "met", "met/N", 1);
    give(pool, catalogue, "fertility", "sf/sf", 0.5);
    return pool;
}

static void
assert_risky_losses(const hs_catalogue_t *catalogue, const hs_losses_t *losses, double tolerance)
{
    assert_near(losses->not_conceived, 1 - 0.75 * 0.75, tolerance);
    assert_near(losses->at_conception, 0.25, tolerance);
    assert_near(losses->at_birth, 0.75 * (1 - 0.75 * 0.75), tolerance);
    assert_near(losses->at_birth_by_gene[hs_catalogue_find(catalogue, "ednrb")->index], 0.75 * 0.25,
                tolerance);
    assert_near(losses->at_birth_by_gene[hs_catalogue_find(catalogue, "plod1")->index],
                0.75 * 0.75 * 0.25, tolerance);
}

static void
a_foal_is_lost_once_to_the_first_gene_with_the_worst_fate(void **state)
{
    g_autoptr(hs_pool_t) pool = risky_pool(*state);
    g_autoptr(hs_odds_t) odds = hs_odds_new(*state, pool, 1);
    hs_losses_t losses;
    hs_odds_losses(odds, &losses);
    assert_true(losses.exact);
    assert_risky_losses(*state, &losses, 1e-14);
}

static void
simulated_herds_lose_foals_and_hold_pairs_as_the_exact_herd_does(void **state)
{
    g_autoptr(hs_pool_t) pool = risky_pool(*state);
    const hs_gene_t *brindle = give(pool, *state, "brindle", "Brn/Brn", 0.4);
    g_autoptr(hs_odds_t) first = hs_odds_new(*state, pool, 1);
    hs_losses_t losses = { 0 };
    hs_sampled_losses(first, &losses);
    assert_risky_losses(*state, &losses, 0.005);

    /* O falls from 1/2 to 1/4 in the parents of generation 3. */
    g_autoptr(hs_odds_t) third = hs_odds_new(*state, pool, 3);
    hs_losses_t later = { 0 };
    hs_sampled_losses(third, &later);
    assert_near(later.at_conception, 1.0 / 16, 0.004);
    for (int stallion = 0; stallion < 2; stallion++) {
        double shares[6] = { 0 };
        hs_sampled_pair_shares(third, brindle, stallion, shares);
        assert_near(shares[hs_gene_default_pair(brindle, stallion)], stallion ? 0.6 : 0.36, 0.015);
    }
}

static void
a_stallion_counts_one_copy_of_an_x_linked_allele(void **state)
{
    const hs_gene_t *brindle = hs_catalogue_find(*state, "brindle");
    g_autoptr(hs_pool_t) pool = hs_pool_plain();
    give(pool, *state, "brindle", "Brn/n", 1);
    for (uint64_t generation = 0; generation < 4; generation++) {
        g_autoptr(hs_odds_t) odds = hs_odds_new(*state, pool, generation);
        assert_near(hs_odds_allele_share(odds, brindle, 0).probability, 2.0 / 3, 1e-14);
    }
}

static void
lethal_foals_live_when_deaths_are_switched_off(void **state)
{
    g_autoptr(hs_pool_t) pool = hs_pool_plain();
    const hs_gene_t *ednrb = give(pool, *state, "ednrb", "O/N", 1);
    g_autoptr(hs_odds_t) spared = hs_odds_new_in_mode(*state, pool, 5, HS_HEALTH_NO_DEATHS);
    g_autoptr(hs_odds_t) usual = hs_odds_new(*state, pool, 5);
    assert_near(hs_odds_allele_share(spared, ednrb, 0).probability, 0.5, 1e-14);
    assert_near(hs_odds_allele_share(usual, ednrb, 0).probability, 1.0 / 7, 1e-14);
    assert_true(hs_odds_is_neutral(spared, ednrb));
    assert_false(hs_odds_is_neutral(usual, ednrb));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_foal_is_lost_once_to_the_first_gene_with_the_worst_fate),
        cmocka_unit_test(simulated_herds_lose_foals_and_hold_pairs_as_the_exact_herd_does),
        cmocka_unit_test(a_stallion_counts_one_copy_of_an_x_linked_allele),
        cmocka_unit_test(lethal_foals_live_when_deaths_are_switched_off),
    };
    return cmocka_run_group_tests(tests, hs_test_catalogue_setup, hs_test_catalogue_teardown);
}
