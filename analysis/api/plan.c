#include "analysis/plan/plan.h"
#include "analysis/api/call.h"
#include "analysis/game_remarks.h"

enum { DEFAULT_MAX_HERD = 10000 };

static void
plan(hs_call_t *call, const char *pool, const char *allele, uint64_t generations,
     const hs_plan_options_t *options)
{
    hs_plan_request_t request = {
        .generations = (uint32_t) generations,
        .chance = options->chance != 0 ? options->chance : 0.95,
        .herd = (uint32_t) options->herd,
        .max_herd = options->max_herd > 0 ? (uint32_t) options->max_herd : DEFAULT_MAX_HERD,
        .seed = hs_context_seed(call->context, 1),
        .threading = { .progress = call->progress },
    };
    if (hs_call_load(call, pool) &&
        hs_parse_gene_allele(call->catalogue, allele, &request.gene, &request.allele,
                             call->error) &&
        hs_call_in_range(call, "--generations", generations, 0, HS_MAX_PLAN_GENERATIONS) &&
        hs_call_in_range(call, "--herd", options->herd, 2, HS_MAX_PLAN_HERD) &&
        hs_call_in_range(call, "--max-herd", options->max_herd, 2, HS_MAX_PLAN_HERD) &&
        ((request.chance >= 0.01 && request.chance <= 0.99991) ||
         hs_fail(call->error, "--chance must be from 1%% to 99.99%%: no number of simulated herds "
                              "can show that a thing is certain."))) {
        request.catalogue = call->catalogue;
        request.pool = call->pool;
        call->health_matters = hs_health_spares_pool(call->catalogue, call->pool);
        hs_context_notify(call->context, true);
        hs_plan_herd(&request, call->answer, call->error);
        hs_context_notify(call->context, false);
    }
}

hs_status_t
hs_plan(hs_context_t *context, const char *pool, const char *allele, uint64_t generations,
        const hs_plan_options_t *options, hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    plan(&call, pool, allele, generations, HS_OR_DEFAULTS(hs_plan_options_t, options));
    return hs_call_end(&call, answer);
}
