#include "cli/command.h"

static hs_stable_options_t options;
static gboolean true_breeding, carrots, all;

static const GOptionEntry entries[] = {
    { "want", 0, 0, G_OPTION_ARG_STRING, &options.want, "The horse that you want to breed",
      "SELECTOR" },
    { "true-breeding", 0, 0, G_OPTION_ARG_NONE, &true_breeding,
      "Aim for a mare and a stallion all of whose foals match", NULL },
    { "carrots", 0, 0, G_OPTION_ARG_NONE, &carrots, "Let the plan use the game's carrots", NULL },
    { "pool", 0, 0, G_OPTION_ARG_FILENAME, &options.pool,
      "Where horses without a breed come from (default wild)", "POOL" },
    { "owner", 0, 0, G_OPTION_ARG_STRING, &options.owner, "In a world save: whose horses to take",
      "PLAYER" },
    { "column", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.columns,
      "What a column is: a gene, genotype, look, breed, sex, name, id, sire or dam",
      "HEADING=MEANING" },
    { "ignore", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.ignore, "Leave this column or test out",
      "HEADING" },
    { "sex", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.sexes,
      "What a code in the sex column means, as in 1=stallion", "CODE=SEX" },
    { "all", 0, 0, G_OPTION_ARG_NONE, &all, "List every horse, pair and step", NULL },
    { "report", 0, 0, G_OPTION_ARG_FILENAME, &options.report,
      "Also write a page, with painted horses and a family tree", "FILE.html" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &hs_settings.seed, "For what is sampled (default 1)",
      "N" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &hs_settings.force, "Replace an existing page", NULL },
    G_OPTION_ENTRY_NULL,
};

static hs_status_t
run(hs_cli_t *cli)
{
    options.true_breeding = true_breeding;
    options.carrots = carrots;
    options.all = all;
    hs_cli_check_place(cli, options.pool != NULL);
    return cli->error != NULL ? HS_BAD_INPUT
                              : hs_stable(cli->context, cli->arguments, &options, &cli->answer);
}

const hs_command_t hs_command_stable = {
    .name = "stable",
    .arguments = "HORSES...",
    .min_arguments = 1,
    .max_arguments = SIZE_MAX,
    .summary = "What your own horses hide, whom to pair, and how to breed the one you want",
    .example = "herdsim stable horses.csv --want 'colour is palomino'",
    .options = entries,
    .takes_place = true,
    .run = run,
};
