#include "cli/command.h"

static hs_cross_options_t options;
static char *columns, *scale;
static gboolean all;

static const GOptionEntry entries[] = {
    { "want", 0, 0, G_OPTION_ARG_STRING, &options.want, "The foal that you hope for", "SELECTOR" },
    { "dam-carrot", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.dam_carrots,
      "A carrot that the mare ate; repeat it for several", "TOKEN" },
    { "sire-carrot", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.sire_carrots,
      "The same for the stallion", "TOKEN" },
    { "pool", 0, 0, G_OPTION_ARG_FILENAME, &options.pool,
      "Where unnamed genes, E_ and what a look hides come from: wild or a breed file", "POOL" },
    { "all", 0, 0, G_OPTION_ARG_NONE, &all,
      "List every colour, gene, behaviour and loss, and up to 32 coats", NULL },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,
      "Also paint the likeliest foals; with FOLDER/, each in its own picture", "FILE.png" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &hs_settings.seed,
      "Paint them with other shades and patches", "N" },
    { "columns", 0, 0, G_OPTION_ARG_STRING, &columns, "Foals in a row", "N" },
    { "scale", 0, 0, G_OPTION_ARG_STRING, &scale, "Pixels to the unit (5)", "N" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &hs_settings.force, "Replace the picture if it exists",
      NULL },
    G_OPTION_ENTRY_NULL,
};

static hs_status_t
run(hs_cli_t *cli)
{
    options.columns = hs_cli_count(cli, "--columns", columns, 1, HS_MAX_SHEET_HORSES);
    options.scale = hs_cli_count(cli, "--scale", scale, 1, HS_MAX_SCALE);
    options.all = all;
    hs_cli_check_place(cli, options.pool != NULL);
    return cli->error != NULL ? HS_BAD_INPUT
                              : hs_cross(cli->context, cli->arguments[0], cli->arguments[1],
                                         &options, &cli->answer);
}

const hs_command_t hs_command_cross = {
    .name = "cross",
    .arguments = "DAM SIRE",
    .min_arguments = 2,
    .max_arguments = 2,
    .summary = "What a mare and a stallion, or two breeds, can throw\n\n"
               "For two breeds, it gives the F1, the F2 and the backcrosses.",
    .example = "herdsim cross 'Ee Aa nCr' 'ee aa' --want 'colour is palomino'",
    .options = entries,
    .takes_place = true,
    .run = run,
};
