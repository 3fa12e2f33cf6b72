#include "cli/command.h"

static char *report;
static gboolean all;

static const GOptionEntry entries[] = {
    { "all", 0, 0, G_OPTION_ARG_NONE, &all, "List every change", NULL },
    { "report", 0, 0, G_OPTION_ARG_FILENAME, &report, "Also write a page, with painted horses",
      "FILE.html" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &hs_settings.seed, "The seed for drawing them (default 1)",
      "N" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &hs_settings.force, "Replace an existing page", NULL },
    G_OPTION_ENTRY_NULL
};

static hs_status_t
run(hs_cli_t *cli)
{
    return hs_compare_versions(cli->context, cli->arguments[0], cli->arguments[1],
                               &(hs_compare_options_t){ all, report }, &cli->answer);
}

const hs_command_t hs_command_compare = {
    .name = "compare",
    .arguments = "OLD NEW",
    .min_arguments = 2,
    .max_arguments = 2,
    .summary = "Say what changes for players between two breeds, results files or games",
    .example = "herdsim compare breeds/fen_pony.json breeds/moor_black.json",
    .options = entries,
    .run = run,
};
