#include "analysis/validate/validate.h"
#include "analysis/api/call.h"
#include "analysis/report/pool_report.h"
#include "analysis/validate/gene_review.h"
#include "core/catalogue/catalogue.h"
#include "core/game/breeds.h"

enum { DEFAULT_FOUNDERS = 10000000, GAME_FOUNDERS = 100000 };

/* A rejected file still gets its page, but the page's own failure is the greater news. */
static void
write_report(hs_call_t *call, const char *path, const char *const *gene_paths,
             const hs_validation_t *validation)
{
    GError *rejection = g_steal_pointer(call->error);
    if (hs_call_can_write(call, path) &&
        hs_pool_report_write(call->catalogue, call->sources, gene_paths, validation, path,
                             call->context->force, call->error)) {
        hs_call_name_report(call, path);
        *call->error = g_steal_pointer(&rejection);
    }
    g_clear_error(&rejection);
}

static void
validate(hs_call_t *call, const char *const *pools, const hs_validate_options_t *options)
{
    hs_validate_request_t request = {
        .founders = options->no_founders     ? 0
                    : options->founders == 0 ? DEFAULT_FOUNDERS
                                             : options->founders,
        .painted = options->no_painting    ? 0
                   : options->painted == 0 ? HS_VISIBILITY_HORSES
                                           : options->painted,
        .seed = hs_context_seed(call->context, 1),
        .all = options->all,
        .progress = call->progress,
    };
    g_auto(hs_gene_review_t) genes = { 0 };
    hs_gene_review_init(&genes, pools, hs_context_gene_paths(call->context), call->sources);
    const char *const *gene_paths = (const char *const *) genes.to_load->pdata;
    bool only_genes = *pools != NULL && genes.others->pdata[0] == NULL;
    call->catalogue = hs_catalogue_load(gene_paths, call->sources, call->findings, call->error);
    if (call->catalogue == NULL ||
        !(!only_genes || options->report == NULL ||
          hs_fail(call->error,
                  "--report writes a breed's page. To see a gene, paint a horse that has it.")) ||
        !(*pools != NULL || call->catalogue->game != NULL ||
          hs_fail(call->error, "give a breed, as in herdsim validate POOL, or --game PATH to audit "
                               "the whole game.")) ||
        !hs_call_in_range(call, "--founders", request.founders, 0, HS_MAX_HORSES) ||
        !hs_call_in_range(call, "--painted", request.painted, 0, HS_MAX_PAINTED) ||
        (options->report != NULL && !hs_call_can_write(call, options->report))) {
        return;
    }
    if (genes.paths->len > 0) {
        hs_gene_review_describe(&genes, call->catalogue, call->findings, &request, call->answer);
        call->check_failed = genes.rejected > 0 || (options->strict && genes.problems > 0);
    }
    if (only_genes) {
        return;
    }
    const hs_game_t *game = call->catalogue->game;
    if (*pools == NULL && options->founders == 0 && !options->no_founders) {
        request.founders = GAME_FOUNDERS;
    }
    g_auto(hs_validation_t) validation = { 0 };
    hs_validate_pools(call->catalogue, (const char *const *) genes.others->pdata, call->sources,
                      &request, call->answer, &validation, call->error);
    call->check_failed |= validation.failed_checks + validation.rejected > 0 ||
                          (options->strict && validation.problems > 0);
    call->answer_stands = true;
    call->health_matters = validation.health_matters;
    if (game != NULL) {
        hs_game_note_unread(game, call->findings);
    }
    if (options->report != NULL && call->answer->parts->len > 0) {
        write_report(call, options->report, gene_paths, &validation);
    }
}

hs_status_t
hs_validate(hs_context_t *context, const char *const *pools, const hs_validate_options_t *options,
            hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    validate(&call, pools != NULL ? pools : (const char *const[]){ NULL },
             HS_OR_DEFAULTS(hs_validate_options_t, options));
    return hs_call_end(&call, answer);
}
