#include "cli/command.h"

static hs_cross_options_t options;

static const GOptionEntry entries[] = {
    { "want", 0, 0, G_OPTION_ARG_STRING, &options.want, "The foal that you hope for", "SELECTOR" },
    { "dam-carrot", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.dam_carrots,
      "A carrot that the mare ate; repeat it for several", "TOKEN" },
    { "sire-carrot", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.sire_carrots,
      "The same for the stallion", "TOKEN" },
    { "pool", 0, 0, G_OPTION_ARG_FILENAME, &options.pool,
      "Where unnamed genes, E_ and what a look hides come from: wild or a breed file", "POOL" },
    G_OPTION_ENTRY_NULL,
};

static hs_status_t
run(hs_cli_t *cli)
{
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
    .summary = "What a mare and a stallion can throw",
    .example = "herdsim cross 'Ee Aa nCr' 'ee aa' --want 'colour is palomino'",
    .options = entries,
    .takes_place = true,
    .run = run,
};
