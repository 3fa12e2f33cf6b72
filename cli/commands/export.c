#include "cli/command.h"
#include "cli/terminal.h"

static hs_export_options_t options;
static gboolean markdown;

static const GOptionEntry entries[] = {
    { "gene", 0, 0, G_OPTION_ARG_STRING, &options.gene,
      "Only this gene, or colour, base, look or trait", "KEY" },
    { "generation", 0, 0, G_OPTION_ARG_STRING, &options.generation,
      "Only this generation, or 'last'", "G" },
    { "replicate", 0, 0, G_OPTION_ARG_STRING, &options.replicate,
      "Only this stored replicate, counted from 0", "R" },
    { "markdown", 0, 0, G_OPTION_ARG_NONE, &markdown, "Tables to paste into a wiki, not CSV",
      NULL },
    G_OPTION_ENTRY_NULL,
};

static bool
write_out(const char *text, size_t length, G_GNUC_UNUSED void *data)
{
    return hs_write(stdout, text, length);
}

static hs_status_t
run(hs_cli_t *cli)
{
    if (cli->json && markdown) {
        return hs_cli_fail(cli, "give --markdown or --json, not both.");
    }
    options.write = cli->json ? NULL : write_out;
    options.markdown = markdown;
    return hs_export(cli->context, cli->arguments[0], cli->arguments[1], &options, &cli->answer);
}

const hs_command_t hs_command_export = {
    .name = "export",
    .arguments = "FILE.h5 TABLE",
    .min_arguments = 2,
    .max_arguments = 2,
    .summary = "Write a table of a results file as CSV or Markdown\n\n"
               "TABLE is alleles, pairs, outcomes, checks, horses, herds, losses, bloodlines or "
               "pedigree;\n"
               "for drift, diversity, fst, fates, fate-times or effective-size;\n"
               "or for single replicates, allele-counts, pair-counts or outcome-counts.\n"
               "For other programs, genepop and vcf hold the final horses, and fam the pedigree.",
    .example = "herdsim export results/small-stud.h5 alleles > alleles.csv",
    .options = entries,
    .run = run,
};
