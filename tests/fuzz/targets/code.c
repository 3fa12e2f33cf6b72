/* The game's own codes: genotypes, epigenomes, and carrot tokens with spaces between them. */
#include "core/horse/carrot.h"
#include "core/horse/epigenome.h"
#include "core/stable/game_code.h"
#include "tests/fuzz/fuzz.h"

static void
read_epigenome(const hs_catalogue_t *catalogue, const char *text, GPtrArray *findings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(hs_epigenome_code_t) code =
        hs_epigenome_code_parse(catalogue, text, findings, &error);
    if (!hs_fuzz_outcome(code != NULL, &error)) {
        return;
    }
    hs_horse_t horse;
    hs_horse_init(&horse, catalogue, false);
    hs_epigenome_code_check(code, &horse, findings);
    const hs_epigenome_t epigenome = { .given = code };
    for (size_t i = 0; i < catalogue->genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, i);
        if (strstr(text, gene->key) != NULL) {
            g_free(hs_epigenome_shown(&epigenome, gene, hs_pair(0, 0)));
        }
    }
}

static void
read_carrots(const hs_catalogue_t *catalogue, const char *text, GPtrArray *findings)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) tokens = g_strsplit(text, " ", -1);
    g_autoptr(hs_carrots_t) carrots =
        hs_carrots_parse(catalogue, (const char *const *) tokens, findings, &error);
    if (!hs_fuzz_outcome(carrots != NULL, &error)) {
        return;
    }
    for (size_t i = 0; i < carrots->splices->len; i++) {
        const GArray *choices = g_ptr_array_index(carrots->splices, i);
        double total = 0;
        for (size_t j = 0; j < choices->len; j++) {
            const hs_splice_t *splice = &g_array_index(choices, hs_splice_t, j);
            g_assert_cmpuint(splice->pair, <, splice->gene->num_pairs);
            total += splice->chance;
        }
        g_assert_cmpfloat_with_epsilon(total, 1, 1e-9);
    }
}

void
hs_fuzz(const char *text)
{
    const hs_catalogue_t *catalogue = hs_fuzz_catalogue();
    g_autoptr(GPtrArray) findings = hs_findings_new();
    g_autoptr(GError) error = NULL;
    hs_horse_t horse;
    if (hs_fuzz_outcome(hs_horse_read_code(&horse, catalogue, text, findings, &error), &error)) {
        hs_fuzz_check_horse(&horse, catalogue);
    }
    read_epigenome(catalogue, text, findings);
    read_carrots(catalogue, text, findings);
}
