#include "analysis/design/design.h"
#include "analysis/api/call.h"
#include "analysis/design/settings.h"
#include "analysis/game_remarks.h"
#include "core/game/breeds.h"
#include "core/pool/pool_load.h"
#include "core/text/folding.h"

enum { MAX_TARGETS = 32 };

static bool
read_targets(hs_call_t *call, const char *const *texts, const hs_design_options_t *options,
             GArray *targets)
{
    if (texts != NULL && g_strv_length((char **) texts) > MAX_TARGETS) {
        return hs_fail(call->error, "a design may have at most %d targets.", MAX_TARGETS);
    }
    bool limit_losses = options->limit_losses || options->max_lost != 0;
    for (; texts != NULL && *texts != NULL; texts++) {
        /* The word alone is meant of every foal, and a share only of those that live. */
        bool all_healthy = hs_same_name(*texts, "healthy");
        limit_losses |= all_healthy;
        if (!hs_target_list_add(targets, call->catalogue, all_healthy ? "healthy = 100%" : *texts,
                                call->error)) {
            return false;
        }
    }
    hs_target_t cap = { .relation = HS_AT_MOST, .share = options->max_lost };
    g_array_append_vals(targets, &cap, limit_losses);
    return hs_call_is_share(call, "--max-lost", cap.share) &&
           (targets->len > 0 || hs_has_settings(options) ||
            hs_fail(call->error, "say what you want, as in: --want 'base is bay = 60%%'"));
}

static bool
read_locks(hs_call_t *call, const char *const *keys, bool *locked)
{
    for (; keys != NULL && *keys != NULL; keys++) {
        const hs_gene_t *gene = hs_catalogue_require(call->catalogue, *keys, call->error);
        if (gene == NULL) {
            g_prefix_error(call->error, "--lock: ");
            return false;
        }
        locked[gene->index] = true;
    }
    return true;
}

static bool
can_write_breed(hs_call_t *call, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return g_str_equal(name, "index.json")
               ? hs_fail(call->error,
                         "the game never reads index.json as a breed. Choose another name.")
               : hs_call_can_write(call, path);
}

static void
write_breed(hs_call_t *call, const char *text, const hs_design_options_t *options)
{
    const char *output = options->output;
    call->health_matters = hs_health_spares_pool(call->catalogue, call->pool);
    bool writes = output != NULL && (options->nearest || !call->check_failed);
    g_autofree char *name = writes ? g_filename_display_name(output) : NULL;
    hs_json_text(call->answer->data, "file", name);
    bool shipped =
        call->catalogue->game != NULL &&
        hs_game_ships(call->catalogue->game, hs_node_get(call->answer->data, "id")->text);
    if (!writes) {
        hs_answer_say(call->answer, "No file was written. Add %s to write this one.",
                      output != NULL       ? "--nearest"
                      : call->check_failed ? "--nearest and -o BREED.json"
                                           : "-o BREED.json");
    } else if (hs_call_write(call, output, text, strlen(text))) {
        hs_answer_say(call->answer, "Wrote %s.%s", name,
                      shipped ? " Give it an id of its own, with --id: the game ignores a "
                                "player's file that has a shipped breed's."
                              : "");
    }
}

static void
design(hs_call_t *call, const char *pool, const char *const *texts,
       const hs_design_options_t *options)
{
    g_autoptr(GArray) list = hs_target_list_new();
    bool locked[HS_MAX_GENES] = { false };
    /* No place applies: it is one breed's tables that are changed. */
    if (hs_call_load(call, NULL)) {
        call->pool = hs_pool_load(call->catalogue, pool != NULL ? pool : "plain", call->sources,
                                  call->findings, call->error);
    }
    if (call->pool == NULL || !read_targets(call, texts, options, list) ||
        !read_locks(call, options->lock, locked) ||
        !hs_call_in_range(call, "--generation", options->generation, 0, HS_MAX_DESIGN_GENERATION) ||
        (options->output != NULL && !can_write_breed(call, options->output))) {
        return;
    }
    hs_targets_t targets = { call->catalogue,
                             call->pool,
                             .locked = locked,
                             .lasting = !options->one_generation && options->generation == 0,
                             .generation = options->generation,
                             .progress = call->progress };
    bool met = false;
    g_autofree char *text = hs_design_breed(call->catalogue, &targets, list, options, &met,
                                            call->answer, call->findings, call->error);
    call->check_failed = !met;
    if (text != NULL) {
        write_breed(call, text, options);
    }
}

hs_status_t
hs_design(hs_context_t *context, const char *pool, const char *const *targets,
          const hs_design_options_t *options, hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    design(&call, pool, targets, HS_OR_DEFAULTS(hs_design_options_t, options));
    return hs_call_end(&call, answer);
}
