#include "cli/command.h"

static hs_odds_options_t options;
static char *generation, *herd, *stallions;

static const GOptionEntry entries[] = {
    { "given", 0, 0, G_OPTION_ARG_STRING, &options.given, "Look only at horses that match this",
      "SELECTOR" },
    { "generation", 0, 0, G_OPTION_ARG_STRING, &generation,
      "The generation to look at (default 0, the founders)", "G" },
    { "herd", 0, 0, G_OPTION_ARG_STRING, &herd,
      "In closed herds of this size (default: one very large herd)", "N" },
    { "stallions", 0, 0, G_OPTION_ARG_STRING, &stallions, "In that herd (default half)", "M" },
    { "survival", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.survival,
      "Only this share of such foals live; repeat it for several", "SELECTOR=SHARE" },
    G_OPTION_ENTRY_NULL,
};

static hs_status_t
run(hs_cli_t *cli)
{
    options.generation = hs_cli_count(cli, "--generation", generation, 0, HS_MAX_GENERATIONS);
    options.herd = hs_cli_count(cli, "--herd", herd, 2, HS_MAX_ODDS_HERD);
    options.stallions = hs_cli_count(cli, "--stallions", stallions, 1,
                                     (herd != NULL ? options.herd : HS_MAX_ODDS_HERD) - 1);
    return cli->error != NULL ? HS_BAD_INPUT
                              : hs_odds(cli->context, cli->arguments[0], cli->arguments[1],
                                        &options, &cli->answer);
}

const hs_command_t hs_command_odds = {
    .name = "odds",
    .arguments = "POOL SELECTOR",
    .min_arguments = 2,
    .max_arguments = 2,
    .summary = "The exact share of a pool's horses that match a selector",
    .example = "herdsim odds wild 'agouti has A' --given 'base is chestnut'",
    .options = entries,
    .takes_place = true,
    .run = run,
};
