/* The game's gene files. */
#include "core/catalogue/gene_file.h"
#include "core/catalogue/gene_build.h"
#include "tests/fuzz/fuzz.h"

/* A whole new catalogue is slow to make, so most inputs are turned away without one. */
static bool
reads_alone(const char *text, GPtrArray *findings)
{
    const hs_gene_reader_t *reader = &hs_gene_file_reader;
    g_autoptr(GError) error = NULL;
    g_autoptr(hs_node_t) root = hs_node_parse(text, "gene.json", reader->syntax, &error);
    g_autoptr(hs_gene_t) gene = root != NULL ? reader->declare(root, findings, &error) : NULL;
    return hs_fuzz_outcome(gene != NULL, &error);
}

static void
check_one_outcome_a_pair(const hs_gene_t *gene, const hs_catalogue_t *catalogue)
{
    hs_horse_t horse;
    hs_horse_init(&horse, catalogue, false);
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        horse.pairs[gene->index] = (hs_pair_t) pair;
        size_t holding = 0;
        for (size_t i = 0; i < gene->num_outcomes; i++) {
            holding += hs_rule_holds(gene->outcomes[i].rule, &horse);
        }
        g_assert_cmpuint(holding, ==, 1);
    }
    horse.pairs[gene->index] = hs_pair(0, 1);
    hs_fuzz_check_horse(&horse, catalogue);
}

void
hs_fuzz(const char *text)
{
    g_autoptr(hs_sources_t) sources = hs_fuzz_sources("gene.json", text);
    g_autoptr(GPtrArray) findings = hs_findings_new();
    if (sources == NULL || !reads_alone(text, findings)) {
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(hs_catalogue_t) catalogue =
        hs_catalogue_load(HS_NAMES("gene.json"), sources, findings, &error);
    if (!hs_fuzz_outcome(catalogue != NULL, &error)) {
        return;
    }
    for (size_t i = hs_fuzz_catalogue()->genes->len; i < catalogue->genes->len; i++) {
        check_one_outcome_a_pair(hs_gene_at(catalogue->genes, i), catalogue);
    }
    g_autoptr(hs_pool_t) wild = hs_pool_wild(catalogue);
    hs_fuzz_check_pool(wild, catalogue);
}
