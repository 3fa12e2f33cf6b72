#include "cli/command.h"

static hs_biome_options_t options;
static gboolean all;

static const GOptionEntry entries[] = {
    { "find", 0, 0, G_OPTION_ARG_STRING, &options.find,
      "Rank the biomes in which to look for such a horse", "SELECTOR" },
    { "breeds", 0, 0, G_OPTION_ARG_FILENAME, &options.breeds,
      "Use this folder of breeds in place of the game's", "DIR" },
    { "all", 0, 0, G_OPTION_ARG_NONE, &all, "List every row", NULL },
    { "report", 0, 0, G_OPTION_ARG_FILENAME, &options.report,
      "Also write a page, with a biome's horses painted", "FILE.html" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &hs_settings.seed, "The seed for drawing them (default 1)",
      "N" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &hs_settings.force, "Replace an existing page", NULL },
    G_OPTION_ENTRY_NULL,
};

static hs_status_t
run(hs_cli_t *cli)
{
    options.all = all;
    /* "Snowy Plains" needs no quotes. */
    g_autofree char *id = cli->num_arguments > 0 ? g_strjoinv(" ", (char **) cli->arguments) : NULL;
    if (id != NULL && hs_settings.biome != NULL) {
        return hs_cli_fail(cli, "give the biome once: as the argument, or with --biome.");
    }
    return hs_biome(cli->context, id, &options, &cli->answer);
}

const hs_command_t hs_command_biome = {
    .name = "biome",
    .arguments = "[ID]",
    .max_arguments = 4,
    .summary = "What a player meets in a biome, or where to look for a horse",
    .example = "herdsim biome snowy_plains --game ~/.minecraft --report snowy.html",
    .options = entries,
    .takes_place = true,
    .run = run,
};
