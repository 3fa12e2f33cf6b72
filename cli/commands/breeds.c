#include "cli/command.h"

static char *output;

static const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Copy the breed's file here, to start from",
      "BREED.json" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &hs_settings.force, "Replace the file if it exists", NULL },
    G_OPTION_ENTRY_NULL,
};

static hs_status_t
run(hs_cli_t *cli)
{
    return hs_breeds(cli->context, cli->arguments[0], output, &cli->answer);
}

const hs_command_t hs_command_breeds = {
    .name = "breeds",
    .arguments = "[BREED]",
    .max_arguments = 1,
    .summary = "List your game's breeds, or copy one out of it",
    .example = "herdsim breeds friesian --game ~/.minecraft -o my_friesian.json",
    .options = entries,
    .run = run,
};
