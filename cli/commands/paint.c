#include "cli/command.h"

static hs_paint_options_t options;
static char *output, *count, *columns, *scale;
static gboolean sheet;

static const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      "The picture to write, or FOLDER/ for one of each horse", "FILE.png" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &hs_settings.seed,
      "Fix the per-copy values and the founders", "N" },
    { "epigenome", 0, 0, G_OPTION_ARG_STRING, &options.epigenome,
      "Take per-copy values from the game's epigenome code", "CODE" },
    { "sheet", 0, 0, G_OPTION_ARG_NONE, &sheet, "Draw the flat sheet of texels", NULL },
    { "pool", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.pools,
      "Paint founders of a breed file or folder, wild or plain; may be repeated. With a horse, the "
      "source of its unknown genes",
      "POOL" },
    { "generation", 0, 0, G_OPTION_ARG_STRING, &options.generation,
      "Paint this generation of each pool; of a results file, 0 or 'last'", "G" },
    { "count", 0, 0, G_OPTION_ARG_STRING, &count,
      "Horses of each pool or herd (24, or 6 each of several)", "N" },
    { "columns", 0, 0, G_OPTION_ARG_STRING, &columns, "Horses in a row", "N" },
    { "scale", 0, 0, G_OPTION_ARG_STRING, &scale,
      "Pixels to the unit (8, or 5 for many horses); with --sheet, to the texel (1)", "N" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &hs_settings.force, "Replace the picture if it exists",
      NULL },
    G_OPTION_ENTRY_NULL
};

static hs_status_t
run(hs_cli_t *cli)
{
    options.count = hs_cli_count(cli, "--count", count, 1, HS_MAX_SHEET_HORSES);
    options.columns = hs_cli_count(cli, "--columns", columns, 1, HS_MAX_SHEET_HORSES);
    options.scale = hs_cli_count(cli, "--scale", scale, 1, HS_MAX_SCALE);
    options.sheet = sheet;
    hs_cli_check_place(cli, options.pools != NULL);
    /* The words of a spelling make one horse, whether or not they were quoted. */
    g_autofree char *horse =
        cli->num_arguments > 0 ? g_strjoinv(" ", (char **) cli->arguments) : NULL;
    return cli->error != NULL ? HS_BAD_INPUT
                              : hs_paint(cli->context, horse, output, &options, &cli->answer);
}

const hs_command_t hs_command_paint = {
    .name = "paint",
    .arguments = "[HORSE | FILE.h5]",
    .max_arguments = SIZE_MAX,
    .summary = "Paint a horse, or many of a pool or a results file",
    .example = "herdsim paint 'Ee Aa nCr' -o buckskin.png",
    .options = entries,
    .takes_place = true,
    .run = run,
};
