#include "analysis/api/call.h"
#include "analysis/genes/gene_pages.h"
#include "analysis/genes/icons.h"

static bool
describe_genes(hs_call_t *call, const char *key, const hs_genes_options_t *options)
{
    if (key != NULL) {
        return options->paint_order
                   ? hs_fail(call->error, "Give either a gene's key or --paint-order, not both.")
                   : hs_genes_page(call->catalogue, key, call->answer, call->error);
    }
    /* Icons go with the stack, and not with the list of all genes. */
    bool stack = options->paint_order || options->icons != NULL;
    (stack ? hs_genes_stack : hs_genes_list)(call->catalogue, call->answer);
    return true;
}

hs_status_t
hs_genes(hs_context_t *context, const char *key, const hs_genes_options_t *options,
         hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    const hs_genes_options_t *given = HS_OR_DEFAULTS(hs_genes_options_t, options);
    const hs_gene_t *only = NULL;
    if (hs_call_load(&call, NULL) && describe_genes(&call, key, given) && given->icons != NULL &&
        (key == NULL || (only = hs_catalogue_require(call.catalogue, key, call.error)) != NULL)) {
        hs_icons_write(call.catalogue, only, given->icons, call.sources, context->force,
                       call.answer, call.findings, call.error);
    }
    return hs_call_end(&call, answer);
}
