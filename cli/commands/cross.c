#include "analysis/cross/cross.h"
#include "cli/command.h"

static char *want_text, *pool_name;
static char **carrot_tokens[2];

static const GOptionEntry options[] = {
    { "want", 0, 0, G_OPTION_ARG_STRING, &want_text, "The foal that you hope for", "SELECTOR" },
    { "dam-carrot", 0, 0, G_OPTION_ARG_STRING_ARRAY, &carrot_tokens[0],
      "A carrot that the mare ate; repeat it for several", "TOKEN" },
    { "sire-carrot", 0, 0, G_OPTION_ARG_STRING_ARRAY, &carrot_tokens[1],
      "The same for the stallion", "TOKEN" },
    { "pool", 0, 0, G_OPTION_ARG_FILENAME, &pool_name,
      "Where unnamed genes and unknown alleles (E_) come from: wild or a breed file", "POOL" },
    G_OPTION_ENTRY_NULL,
};

static hs_carrots_t *
read_parent(hs_cli_t *cli, int sire, hs_genotype_t *genotype, GError **error)
{
    hs_carrots_t *carrots = NULL;
    if (hs_genotype_parse(genotype, cli->catalogue, cli->arguments[sire], cli->findings, error)) {
        carrots = hs_carrots_parse(cli->catalogue, (const char *const *) carrot_tokens[sire],
                                   cli->findings, error);
    }
    if (carrots == NULL) {
        g_prefix_error(error, "the %s: ", hs_parent_names[sire]);
    }
    return carrots;
}

static bool
run(hs_cli_t *cli, GError **error)
{
    /* The pool comes first, so that the horses may name its plain loci. */
    g_autoptr(hs_pool_t) pool = NULL;
    if (pool_name != NULL) {
        pool = hs_pool_load(cli->catalogue, pool_name, cli->sources, cli->findings, error);
        if (pool == NULL) {
            return false;
        }
    }
    g_autofree hs_genotype_t *genotypes = g_new0(hs_genotype_t, 2);
    g_autoptr(hs_carrots_t) dam = read_parent(cli, 0, &genotypes[0], error);
    g_autoptr(hs_carrots_t) sire = dam ? read_parent(cli, 1, &genotypes[1], error) : NULL;
    g_autoptr(hs_selector_t) want =
        sire && want_text ? hs_selector_parse(cli->catalogue, want_text, error) : NULL;
    if (!sire || (want_text && !want)) {
        return false;
    }
    hs_cross_question_t cross = {
        cli->catalogue, { { &genotypes[0], dam }, { &genotypes[1], sire } }, pool, want
    };
    return hs_cross_answer(&cross, cli->answer, cli->findings, error);
}

const hs_command_t hs_command_cross = {
    .name = "cross",
    .arguments = "DAM SIRE",
    .min_arguments = 2,
    .max_arguments = 2,
    .summary = "What a mare and a stallion can throw",
    .example = "herdsim cross 'Ee Aa nCr' 'ee aa' --want 'colour is palomino'",
    .options = options,
    .run = run,
};
