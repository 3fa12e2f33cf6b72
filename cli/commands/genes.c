#include "analysis/gene_pages.h"
#include "cli/command.h"

static gboolean paint_order;

static const GOptionEntry OPTIONS[] = {
    { "paint-order", 0, 0, G_OPTION_ARG_NONE, &paint_order,
      "Show the genes that paint, with the last painted on top", NULL },
    { 0 },
};

static bool
run(hs_cli_t *cli, GError **error)
{
    if (cli->num_arguments > 0) {
        return paint_order ? hs_fail(error, "Give either a gene's key or --paint-order, not both.")
                           : hs_genes_page(cli->catalogue, cli->arguments[0], cli->answer, error);
    }
    (paint_order ? hs_genes_stack : hs_genes_list)(cli->catalogue, cli->answer);
    return true;
}

const hs_command_t hs_command_genes = {
    .name = "genes",
    .arguments = "[KEY]",
    .max_arguments = 1,
    .summary = "List the genes, or show one gene's outcomes and wild rates",
    .example = "herdsim genes hued_pangare",
    .options = OPTIONS,
    .run = run,
};
