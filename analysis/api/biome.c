#include "analysis/api/call.h"
#include "analysis/biome/atlas.h"
#include "analysis/biome/find.h"
#include "analysis/report/biome_report.h"
#include "core/pool/world_load.h"

static hs_world_t *
load_world(hs_call_t *call, const char *biome, const char *breeds)
{
    hs_place_t place;
    if (!hs_context_place(call->context, &place) || !hs_call_load(call, NULL)) {
        return NULL;
    }
    if (biome != NULL && g_file_test(biome, G_FILE_TEST_IS_DIR) &&
        hs_biome_nearest(biome) == NULL) {
        (void) hs_fail(call->error,
                       "a folder of breeds goes after --breeds, as in: herdsim biome "
                       "--breeds %s",
                       biome);
        return NULL;
    }
    place.biome = biome != NULL ? biome : place.biome;
    return hs_world_load(call->catalogue, breeds != NULL ? breeds : "world", &place, call->sources,
                         call->findings, call->error);
}

static void
answer_biome(hs_call_t *call, const char *biome, const hs_biome_options_t *options)
{
    g_autoptr(hs_world_t) world = load_world(call, biome, options->breeds);
    g_autoptr(hs_selector_t) selector = NULL;
    if (world == NULL || !hs_call_selector(call, options->find, &selector) ||
        (options->report != NULL && !hs_call_can_write(call, options->report))) {
        return;
    }
    hs_biome_question_t question = { call->catalogue, world, options->all, call->answer };
    g_autofree char *place = hs_world_place_text(world);
    g_autofree char *title = g_strconcat("Wild horses ", place, NULL);
    g_auto(hs_visit_t) visit = { 0 };
    if (world->unmapped) {
        hs_describe_unmapped(&question);
    } else if (selector != NULL) {
        hs_describe_where_to_find(&question, selector, call->error);
    } else if (world->biome != NULL) {
        visit = hs_describe_visit(&question);
    } else {
        hs_describe_atlas(&question);
    }
    if (options->report != NULL && *call->error == NULL) {
        g_autoptr(GBytes) html =
            hs_biome_report(&question, title, &visit, hs_context_seed(call->context, 1));
        if (hs_call_write(call, options->report, g_bytes_get_data(html, NULL),
                          g_bytes_get_size(html))) {
            hs_call_name_report(call, options->report);
        }
    }
}

hs_status_t
hs_biome(hs_context_t *context, const char *biome, const hs_biome_options_t *options,
         hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    answer_biome(&call, biome, HS_OR_DEFAULTS(hs_biome_options_t, options));
    return hs_call_end(&call, answer);
}
