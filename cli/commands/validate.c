#include "cli/command.h"

static char *founders, *painted, *report;
static gboolean all, strict;

static const GOptionEntry entries[] = {
    { "all", 0, 0, G_OPTION_ARG_NONE, &all,
      "Print every table, and tell each breed of a folder in full", NULL },
    { "strict", 0, 0, G_OPTION_ARG_NONE, &strict, "Exit with status 1 on a fault or warning",
      NULL },
    { "founders", 0, 0, G_OPTION_ARG_STRING, &founders,
      "Founders to draw and test (default 10,000,000; 0 for none)", "N" },
    { "painted", 0, 0, G_OPTION_ARG_STRING, &painted,
      "Founders to paint for each gene, to see if it shows (default 200; 0 for none)", "N" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &hs_settings.seed, "The seed for drawing them (default 1)",
      "N" },
    { "report", 0, 0, G_OPTION_ARG_FILENAME, &report, "Also write a page, with painted founders",
      "FILE.html" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &hs_settings.force, "Replace an existing page", NULL },
    G_OPTION_ENTRY_NULL
};

static hs_status_t
run(hs_cli_t *cli)
{
    hs_validate_options_t options = { .all = all, .strict = strict, .report = report };
    options.founders = hs_cli_count(cli, "--founders", founders, 0, HS_MAX_HORSES);
    options.no_founders = founders != NULL && options.founders == 0;
    options.painted = hs_cli_count(cli, "--painted", painted, 0, HS_MAX_PAINTED);
    options.no_painting = painted != NULL && options.painted == 0;
    return cli->error != NULL ? HS_BAD_INPUT
                              : hs_validate(cli->context, cli->arguments, &options, &cli->answer);
}

const hs_command_t hs_command_validate = {
    .name = "validate",
    .arguments = "[POOL...]",
    .max_arguments = SIZE_MAX,
    .summary = "Check breeds, gene files or the whole game, and say whether each breed is true",
    .example = "herdsim validate breeds/fen_pony.json",
    .options = entries,
    .run = run,
};
