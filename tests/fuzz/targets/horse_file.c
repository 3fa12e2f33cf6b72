/* One of the game's horse files. */
#include "core/stable/horse_file.h"
#include "tests/fuzz/fuzz.h"

void
hs_fuzz(const char *text)
{
    g_autoptr(hs_sources_t) sources = hs_fuzz_sources("horse.json", text);
    if (sources == NULL) {
        return;
    }
    const hs_catalogue_t *catalogue = hs_fuzz_catalogue();
    g_autoptr(GPtrArray) findings = hs_findings_new();
    g_auto(hs_horse_file_t) file = { 0 };
    GError *error = NULL;
    if (hs_fuzz_outcome(
            hs_horse_file_read(catalogue, "horse.json", sources, findings, &file, &error),
            &error)) {
        hs_horse_t horse;
        g_assert_true(hs_genotype_horse(&file.genotype, catalogue, false, &horse, NULL));
        hs_fuzz_check_horse(&horse, catalogue);
    }
}
