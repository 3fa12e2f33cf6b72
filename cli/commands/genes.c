#include "analysis/genes/gene_pages.h"
#include "analysis/genes/icons.h"
#include "cli/command.h"

static gboolean paint_order, force;
static char *icons;

static const GOptionEntry OPTIONS[] = {
    { "paint-order", 0, 0, G_OPTION_ARG_NONE, &paint_order,
      "Show the genes that paint, with the last painted on top", NULL },
    { "icons", 0, 0, G_OPTION_ARG_FILENAME, &icons, "Write each coat gene's icon in this folder",
      "DIR" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &force, "Replace icons that exist", NULL },
    { 0 },
};

static bool
write_icons(hs_cli_t *cli, const char *key, GError **error)
{
    const hs_gene_t *only = key != NULL ? hs_catalogue_require(cli->catalogue, key, error) : NULL;
    return (key == NULL || only != NULL) &&
           hs_icons_write(cli->catalogue, only, icons, cli->sources, force, cli->answer,
                          cli->findings, error);
}

static bool
run(hs_cli_t *cli, GError **error)
{
    const char *key = cli->num_arguments > 0 ? cli->arguments[0] : NULL;
    if (key != NULL && paint_order) {
        return hs_fail(error, "Give either a gene's key or --paint-order, not both.");
    }
    if (key == NULL) {
        /* Icons go with the stack, and not with the list of all genes. */
        (paint_order || icons != NULL ? hs_genes_stack : hs_genes_list)(cli->catalogue,
                                                                        cli->answer);
    } else if (!hs_genes_page(cli->catalogue, key, cli->answer, error)) {
        return false;
    }
    return icons == NULL || write_icons(cli, key, error);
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
