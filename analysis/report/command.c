#include "analysis/report/command.h"

#include "core/text/words.h"

static void
add_word(GString *command, const char *word)
{
    g_autofree char *typed = hs_shell_word(word);
    g_string_append_printf(command, " %s", typed);
}

void
hs_page_command(hs_page_t *page, const char *const *words, const char *const *gene_paths,
                const hs_sources_t *sources)
{
    g_autoptr(GString) command = g_string_new("herdsim");
    for (; *words != NULL; words++) {
        add_word(command, *words);
    }
    for (; gene_paths != NULL && *gene_paths != NULL; gene_paths++) {
        add_word(command, "--genes");
        add_word(command, *gene_paths);
    }
    if (hs_sources_have_game(sources)) {
        add_word(command, "--game");
        add_word(command, sources->game);
    }
    hs_page_put(page, "code", "text", command->str);
}
