/* A horse as a breeder spells it. */
#include "core/spelling/genotype_parser.h"
#include "tests/fuzz/fuzz.h"

void
hs_fuzz(const char *text)
{
    const hs_catalogue_t *catalogue = hs_fuzz_catalogue();
    g_autoptr(GPtrArray) findings = hs_findings_new();
    g_autoptr(GError) error = NULL;
    hs_genotype_t genotype = { 0 };
    if (!hs_fuzz_outcome(hs_genotype_parse(&genotype, catalogue, text, findings, &error), &error)) {
        return;
    }
    g_free(hs_genotype_text(&genotype, catalogue));
    for (int stallion = 0; stallion < 2; stallion++) {
        hs_horse_t horse;
        if (hs_fuzz_outcome(hs_genotype_horse(&genotype, catalogue, stallion, &horse, &error),
                            &error)) {
            hs_fuzz_check_horse(&horse, catalogue);
        }
    }
}
