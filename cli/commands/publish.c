#include "cli/command.h"

static char *output;

static const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      "The page to write: FILE.html, or FILE.md for Markdown (default: ID.html)", "FILE" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &hs_settings.seed, "Paint other horses (default 1)", "N" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &hs_settings.force,
      "Replace the page and its pictures if they exist", NULL },
    G_OPTION_ENTRY_NULL
};

static hs_status_t
run(hs_cli_t *cli)
{
    return hs_publish(cli->context, cli->arguments[0], output, &cli->answer);
}

const hs_command_t hs_command_publish = {
    .name = "publish",
    .arguments = "BREED",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Write a breed's page for players, as HTML or Markdown",
    .example = "herdsim publish breeds/fen_pony.json -o fen_pony.html",
    .options = entries,
    .run = run,
};
