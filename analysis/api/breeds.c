#include "core/game/breeds.h"
#include "analysis/api/call.h"
#include "core/arrays.h"

static void
add_breed(hs_answer_t *answer, hs_node_t *list, const hs_pool_t *breed)
{
    const char *from = breed->shipped ? "the mod" : "your folder";
    hs_answer_row(answer, HS_NAMES(breed->name, breed->id, from));
    hs_node_t *entry = hs_json_map(list, NULL);
    hs_json_text(entry, "id", breed->id);
    hs_json_text(entry, "name", breed->name);
    hs_json_bool(entry, "shipped", breed->shipped);
}

static void
copy_breed(hs_call_t *call, const hs_pool_t *breed, const char *output)
{
    const char *text = hs_game_breed_text(call->catalogue->game, breed);
    if (hs_call_write(call, output, text, strlen(text))) {
        g_autofree char *name = g_filename_display_name(output);
        hs_json_text(call->answer->data, "file", name);
        hs_answer_say(call->answer, "Wrote %s. The game loads it only with an id of its own.",
                      name);
    }
}

static void
answer_breeds(hs_call_t *call, const char *name, const char *output)
{
    if (call->catalogue->game == NULL) {
        (void) hs_fail(call->error, "the breeds are in your game. Give the mod's jar, or the "
                                    "game's folder, with --game.");
        return;
    }
    if (name == NULL && output != NULL) {
        (void) hs_fail(call->error, "say which breed to write, by its id or name.");
        return;
    }
    hs_answer_table(call->answer, HS_NAMES("Breed", "Id", "From"));
    hs_node_t *list = hs_json_list(call->answer->data, "breeds");
    if (name == NULL) {
        g_autoptr(GPtrArray) breeds = hs_game_breeds(call->catalogue, call->findings);
        HS_FOR_EACH_POINTER (const hs_pool_t, breed, breeds) {
            add_breed(call->answer, list, breed);
        }
        return;
    }
    g_autoptr(hs_pool_t) breed = hs_game_breed(call->catalogue, name, call->findings, call->error);
    if (breed != NULL) {
        add_breed(call->answer, list, breed);
    }
    if (breed != NULL && output != NULL) {
        copy_breed(call, breed, output);
    }
}

hs_status_t
hs_breeds(hs_context_t *context, const char *breed, const char *output, hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    if (hs_call_load(&call, NULL)) {
        answer_breeds(&call, breed, output);
    }
    return hs_call_end(&call, answer);
}
