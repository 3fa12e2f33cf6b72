#include "cli/command.h"

static char *output;

static const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      "The scenario to write (default: a free name in this folder)", "FILE.yaml" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &hs_settings.force, "Replace the file that -o names",
      NULL },
    G_OPTION_ENTRY_NULL,
};

static hs_status_t
run(hs_cli_t *cli)
{
    return hs_new_scenario(cli->context, cli->arguments[0], output, &cli->answer);
}

const hs_command_t hs_command_new = {
    .name = "new",
    .arguments = "BREED.json",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Write a commented scenario for a breed, ready to run",
    .example = "herdsim new scenarios/breeds/fen_pony.json",
    .options = entries,
    .takes_place = true,
    .run = run,
};
