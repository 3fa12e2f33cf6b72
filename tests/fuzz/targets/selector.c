/* Selectors, and "agouti:A". */
#include "core/catalogue/selector.h"
#include "core/catalogue/rule_search.h"
#include "tests/fuzz/fuzz.h"

void
hs_fuzz(const char *text)
{
    const hs_catalogue_t *catalogue = hs_fuzz_catalogue();
    g_autoptr(GError) error = NULL;
    const hs_gene_t *gene = NULL;
    hs_allele_t allele = 0;
    if (hs_fuzz_outcome(hs_parse_gene_allele(catalogue, text, &gene, &allele, &error), &error)) {
        g_assert_cmpuint(allele, <, gene->num_alleles);
    }

    g_autoptr(hs_selector_t) selector = hs_selector_parse(catalogue, text, &error);
    if (!hs_fuzz_outcome(selector != NULL, &error)) {
        return;
    }
    g_assert_cmpstr(selector->words, !=, "");
    hs_horse_t horse;
    hs_horse_init(&horse, catalogue, strlen(text) % 2);
    bool can_hold = hs_rule_can_hold(selector->rule, NULL);
    g_assert_true(can_hold || !hs_rule_holds(selector->rule, &horse));
}
