#include "cli/command.h"

static gboolean paint_order;
static char *icons;

static const GOptionEntry entries[] = {
    { "paint-order", 0, 0, G_OPTION_ARG_NONE, &paint_order,
      "Show the genes that paint, with the last painted on top", NULL },
    { "icons", 0, 0, G_OPTION_ARG_FILENAME, &icons, "Write each coat gene's icon in this folder",
      "DIR" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &hs_settings.force, "Replace icons that exist", NULL },
    G_OPTION_ENTRY_NULL,
};

static hs_status_t
run(hs_cli_t *cli)
{
    hs_genes_options_t options = { paint_order, icons };
    return hs_genes(cli->context, cli->arguments[0], &options, &cli->answer);
}

const hs_command_t hs_command_genes = {
    .name = "genes",
    .arguments = "[KEY]",
    .max_arguments = 1,
    .summary = "List the genes, or show one gene's outcomes and wild rates",
    .example = "herdsim genes hued_pangare",
    .options = entries,
    .run = run,
};
