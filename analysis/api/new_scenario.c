#include "analysis/api/call.h"
#include "analysis/starter/starter.h"
#include "core/text/words.h"

static char *
free_name(const char *pool)
{
    g_autofree char *stem = hs_starter_stem(pool);
    char *name = g_strconcat(stem, ".yaml", NULL);
    for (unsigned number = 2;
         g_file_test(name, G_FILE_TEST_EXISTS) || g_file_test(name, G_FILE_TEST_IS_SYMLINK);
         number++) {
        g_free(name);
        name = g_strdup_printf("%s-%u.yaml", stem, number);
    }
    return name;
}

static void
write_scenario(hs_call_t *call, const char *pool, const char *output)
{
    g_autofree char *path = output != NULL ? g_strdup(output) : free_name(pool);
    bool replace = call->context->force && output != NULL;
    hs_place_t place;
    if (!hs_context_place(call->context, &place) ||
        !hs_file_check_writable(path, call->sources, replace, call->error)) {
        return;
    }
    g_autofree char *text =
        hs_starter_text(pool, &place, path, hs_context_gene_paths(call->context), call->sources,
                        call->findings, call->error);
    if (text == NULL ||
        !hs_file_write(path, call->sources, text, strlen(text), replace, call->error)) {
        return;
    }
    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *typed = hs_shell_word(name);
    hs_json_text(call->answer->data, "file", name);
    hs_answer_say(call->answer, "Wrote %s. Change what you like in it, and then:", name);
    hs_answer_say(call->answer, "herdsim run %s", typed);
}

hs_status_t
hs_new_scenario(hs_context_t *context, const char *pool, const char *output, hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    write_scenario(&call, pool, output);
    return hs_call_end(&call, answer);
}
