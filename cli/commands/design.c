#include "cli/command.h"

static hs_design_options_t options;
static const char *const *targets;
static char *generation, *max_lost;
static gboolean nearest;

static const GOptionEntry entries[] = {
    { "want", 0, 0, G_OPTION_ARG_STRING_ARRAY, &targets,
      "A target, with =, <= or >=; repeat it for several", "'SELECTOR = SHARE'" },
    { "generation", 0, 0, G_OPTION_ARG_STRING, &generation,
      "Aim at this generation alone (default: all of them)", "G" },
    { "max-lost", 0, 0, G_OPTION_ARG_STRING, &max_lost, "The most foals that lethal pairs may take",
      "SHARE" },
    { "lock", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.lock, "Leave this gene alone", "GENE" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, "The breed file to write",
      "BREED.json" },
    { "nearest", 0, 0, G_OPTION_ARG_NONE, &nearest,
      "Write the nearest mix even if the targets cannot all hold", NULL },
    { "force", 0, 0, G_OPTION_ARG_NONE, &hs_settings.force, "Replace the file if it exists", NULL },
    G_OPTION_ENTRY_NULL,
};

static hs_status_t
run(hs_cli_t *cli)
{
    options.one_generation = generation != NULL;
    options.generation = hs_cli_count(cli, "--generation", generation, 0, HS_MAX_DESIGN_GENERATION);
    options.limit_losses = max_lost != NULL;
    options.max_lost = hs_cli_share(cli, "--max-lost", max_lost);
    options.nearest = nearest;
    return cli->error != NULL
               ? HS_BAD_INPUT
               : hs_design(cli->context, cli->arguments[0], targets, &options, &cli->answer);
}

const hs_command_t hs_command_design = {
    .name = "design",
    .arguments = "POOL",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Write the breed file that gives the shares you want",
    .example = "herdsim design plain --want 'base is bay = 60%' --want 'base is black = 25%' -o "
               "mine.json",
    .options = entries,
    .run = run,
};
