#include <errno.h>

#include "analysis/export/export.h"
#include "cli/results.h"
#include "cli/terminal.h"

static struct {
    char *gene, *generation;
    gboolean markdown;
} given;

static const GOptionEntry entries[] = {
    { "gene", 0, 0, G_OPTION_ARG_STRING, &given.gene, "Only this gene, or colour, base or trait",
      "KEY" },
    { "generation", 0, 0, G_OPTION_ARG_STRING, &given.generation, "Only this generation, or 'last'",
      "G" },
    { "markdown", 0, 0, G_OPTION_ARG_NONE, &given.markdown, "Tables to paste into a wiki, not CSV",
      NULL },
    G_OPTION_ENTRY_NULL,
};

static bool
write_out(const char *text, size_t length, GError **error)
{
    return hs_write(stdout, text, length) ||
           hs_fail_machine(error, "cannot write the table: %s.", g_strerror(errno));
}

static bool
run(hs_cli_t *cli, GError **error)
{
    if (cli->json && given.markdown) {
        return hs_fail(error, "give --markdown or --json, not both.");
    }
    hs_export_request_t options = {
        cli->arguments[1],
        cli->json ? HS_EXPORT_JSON : given.markdown ? HS_EXPORT_MARKDOWN : HS_EXPORT_CSV,
        given.gene,
        given.generation,
        write_out,
        cli->progress
    };
    g_autoptr(hs_results_t) results = hs_cli_open_results(cli, cli->arguments[0], error);
    return results != NULL &&
           hs_export_table(results, &options, cli->answer->data, cli->findings, error);
}

const hs_command_t hs_command_export = {
    .name = "export",
    .arguments = "FILE.h5 TABLE",
    .min_arguments = 2,
    .max_arguments = 2,
    .summary = "Write a table of a results file as CSV or Markdown\n\n"
               "TABLE is alleles, pairs, outcomes, checks, horses, herds, losses, bloodlines or "
               "pedigree;\n"
               "or for single replicates, allele-counts, pair-counts or outcome-counts.",
    .example = "herdsim export results/small-stud.h5 alleles > alleles.csv",
    .options = entries,
    .loads_own_catalogue = true,
    .run = run,
};
