#include "cli/command.h"

static char *output, *variant;

static const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      "The page (default: FILE.html beside FILE.h5)", "FILE.html" },
    { "variant", 0, 0, G_OPTION_ARG_STRING, &variant,
      "Only this herd or sweep point, counted from 1, as FILE-N.html", "N" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &hs_settings.force, "Replace an existing file", NULL },
    G_OPTION_ENTRY_NULL,
};

static hs_status_t
run(hs_cli_t *cli)
{
    uint64_t number = hs_cli_count(cli, "--variant", variant, 1, UINT32_MAX);
    return cli->error != NULL
               ? HS_BAD_INPUT
               : hs_report_variant(cli->context, cli->arguments[0], number, output, &cli->answer);
}

const hs_command_t hs_command_report = {
    .name = "report",
    .arguments = "FILE.h5",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Make the page of a run again from its results file",
    .example = "herdsim report results/small-stud.h5 -o stud.html",
    .options = entries,
    .run = run,
};
