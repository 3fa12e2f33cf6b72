#include "analysis/api/call.h"
#include "analysis/game_remarks.h"
#include "analysis/odds/question.h"
#include "analysis/odds/spawns.h"
#include "core/pool/pool_load.h"
#include "core/pool/world_load.h"

static bool
read_herd(hs_call_t *call, const hs_odds_options_t *options, hs_closed_herd_t *closed_herd)
{
    if (options->herd == 0) {
        return options->stallions == 0 ||
               hs_fail(call->error, "--stallions needs --herd, the herd's size.");
    }
    closed_herd->stallions = options->stallions > 0 ? options->stallions : options->herd / 2;
    closed_herd->mares = options->herd - closed_herd->stallions;
    return hs_call_in_range(call, "--herd", options->herd, 2, HS_MAX_ODDS_HERD) &&
           hs_call_in_range(call, "--stallions", options->stallions, 1, options->herd - 1);
}

/* The real wild goes in `world`. A folder without a place puts its breeds' shares in `shares`. */
static bool
load_pool(hs_call_t *call, const char *name, const char *biome, hs_world_t **world,
          hs_node_t *shares)
{
    hs_place_t place;
    if (!hs_context_place(call->context, &place)) {
        return false;
    }
    place.biome = biome != NULL ? biome : place.biome;
    if (hs_pool_is_world(name) || hs_place_is_given(&place)) {
        *world = hs_call_load(call, NULL)
                     ? hs_world_load(call->catalogue, name, &place, call->sources, call->findings,
                                     call->error)
                     : NULL;
        /* An unmapped biome gets "cannot tell", and the answer for the breeds that name it. */
        bool stands = *world != NULL && (((*world)->unmapped && hs_world_pack_size(*world) > 0) ||
                                         hs_world_check(*world, call->error));
        call->pool = stands ? hs_world_pool(*world) : NULL;
    } else if (hs_pool_is_built_in(name) || !g_file_test(name, G_FILE_TEST_IS_DIR)) {
        return hs_call_load(call, name);
    } else if (hs_call_load(call, NULL)) {
        g_autoptr(GPtrArray) breeds =
            hs_breed_folder_load(call->catalogue, name, call->sources, call->findings, call->error);
        call->pool = breeds != NULL ? hs_breeds_by_weight(breeds, shares, call->error) : NULL;
    }
    return call->pool != NULL;
}

/* `selectors` gets those that the list borrows. */
static bool
read_survival(hs_call_t *call, const hs_odds_options_t *options, GPtrArray *selectors,
              GArray **list)
{
    for (size_t i = 0; options->survival != NULL && options->survival[i] != NULL; i++) {
        g_autofree char *text = g_strdup(options->survival[i]);
        /* A colon is how a scenario spells it. */
        char *mark = strrchr(text, strchr(text, '=') != NULL ? '=' : ':');
        bool several = mark != NULL && strchr(text, *mark) != mark && strchr(text, ',') != NULL;
        if (mark == NULL || several || strpbrk(text, "{<>") != NULL || i == HS_MAX_SURVIVALS) {
            return hs_fail(
                call->error,
                "--survival takes one selector and the share of such foals that live, as "
                "in 'grey shows = 90%%'. Repeat the option for more, up to %d times.",
                HS_MAX_SURVIVALS);
        }
        *mark = '\0';
        hs_selector_t *selector = NULL;
        if (hs_call_selector(call, g_strstrip(text), &selector)) {
            g_ptr_array_add(selectors, selector);
        }
        if (selector == NULL ||
            !hs_survival_add(list, selector, g_strstrip(mark + 1), call->error)) {
            g_prefix_error(call->error, "--survival: ");
            return false;
        }
    }
    return true;
}

static void
answer_odds(hs_call_t *call, const char *pool, const char *text, const hs_odds_options_t *options)
{
    hs_odds_question_t question = { .generation = options->generation, .progress = call->progress };
    g_autoptr(hs_node_t) shares = hs_node_new(HS_NODE_MAP);
    g_autoptr(hs_world_t) world = NULL;
    g_autoptr(hs_selector_t) selector = NULL;
    g_autoptr(hs_selector_t) given = NULL;
    g_autoptr(GPtrArray) selectors =
        g_ptr_array_new_with_free_func((GDestroyNotify) hs_selector_free);
    g_autoptr(GArray) survival = NULL;
    if (hs_call_in_range(call, "--generation", options->generation, 0, HS_MAX_GENERATIONS) &&
        read_herd(call, options, &question.closed_herd) &&
        load_pool(call, pool, options->biome, &world, shares) &&
        hs_call_selector(call, text, &selector) && hs_call_selector(call, options->given, &given) &&
        read_survival(call, options, selectors, &survival)) {
        question.catalogue = call->catalogue;
        question.pool = call->pool;
        question.breeds = hs_node_size(shares) > 0 ? shares : NULL;
        question.world = world;
        question.selector = selector;
        question.given = given;
        question.survival = options->generation > 0 ? survival : NULL;
        call->health_matters =
            options->generation > 0 && hs_health_spares_pool(call->catalogue, call->pool);
        if (hs_odds_question_answer(&question, call->answer, call->error) &&
            survival != question.survival) {
            hs_answer_say(call->answer, "Founders are taken as they come, so --survival changes "
                                        "nothing until --generation 1.");
        }
    }
}

hs_status_t
hs_odds(hs_context_t *context, const char *pool, const char *selector,
        const hs_odds_options_t *options, hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    answer_odds(&call, pool, selector, HS_OR_DEFAULTS(hs_odds_options_t, options));
    return hs_call_end(&call, answer);
}
