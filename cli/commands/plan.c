#include "cli/command.h"

static char *keep, *generations, *chance, *herd, *max_herd;

static const GOptionEntry entries[] = {
    { "keep", 0, 0, G_OPTION_ARG_STRING, &keep, "The allele to keep", "GENE:ALLELE" },
    { "generations", 0, 0, G_OPTION_ARG_STRING, &generations, "For how long", "G" },
    { "chance", 0, 0, G_OPTION_ARG_STRING, &chance, "How sure to be (default 95%)", "SHARE" },
    { "herd", 0, 0, G_OPTION_ARG_STRING, &herd,
      "Find the fewest stallions for a herd of this size, or what would do instead", "N" },
    { "max-herd", 0, 0, G_OPTION_ARG_STRING, &max_herd, "The largest herd to try (default 10,000)",
      "N" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &hs_settings.seed, "Default 1", "N" },
    { "threads", 0, 0, G_OPTION_ARG_STRING, &hs_settings.threads, "Threads to use (default: all)",
      "N" },
    G_OPTION_ENTRY_NULL,
};

static hs_status_t
run(hs_cli_t *cli)
{
    if (keep == NULL || generations == NULL) {
        return hs_cli_fail(
            cli, "say what to keep and for how long, as in: --keep agouti:A --generations 50");
    }
    uint64_t length = hs_cli_count(cli, "--generations", generations, 0, HS_MAX_PLAN_GENERATIONS);
    hs_plan_options_t options = {
        .chance = hs_cli_share_above_0(cli, "--chance", chance),
        .herd = hs_cli_count(cli, "--herd", herd, 2, HS_MAX_PLAN_HERD),
        .max_herd = hs_cli_count(cli, "--max-herd", max_herd, 2, HS_MAX_PLAN_HERD),
    };
    return cli->error != NULL
               ? HS_BAD_INPUT
               : hs_plan(cli->context, cli->arguments[0], keep, length, &options, &cli->answer);
}

const hs_command_t hs_command_plan = {
    .name = "plan",
    .arguments = "POOL",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "The smallest herd, or the fewest stallions, that keeps an allele",
    .example = "herdsim plan scenarios/breeds/fen_pony.json --keep dun:D --generations 50",
    .options = entries,
    .takes_place = true,
    .run = run,
};
