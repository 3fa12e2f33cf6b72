#include "analysis/starter/starter.h"
#include "cli/command.h"
#include "core/text/atomic_file.h"

static char *output;
static gboolean force;

static const GOptionEntry options[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      "The scenario to write (default: a free name in this folder)", "FILE.yaml" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &force, "Replace the file that -o names", NULL },
    G_OPTION_ENTRY_NULL,
};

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

static bool
run(hs_cli_t *cli, GError **error)
{
    g_autofree char *path = output != NULL ? g_strdup(output) : free_name(cli->arguments[0]);
    bool replace = force && output != NULL;
    if (!hs_file_check_writable(path, cli->sources, replace, error)) {
        return false;
    }
    g_autofree char *text =
        hs_starter_text(cli->arguments[0], path, (const char *const *) cli->gene_paths,
                        cli->sources, cli->findings, error);
    if (text == NULL || !hs_file_write(path, cli->sources, text, strlen(text), replace, error)) {
        return false;
    }
    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *typed = g_regex_match_simple("^[\\w./][-\\w./]*$", name, 0, 0)
                                 ? g_strdup(name)
                                 : g_shell_quote(name);
    hs_json_text(cli->answer->data, "file", name);
    hs_answer_say(cli->answer, "Wrote %s. Change what you like in it, and then:", name);
    hs_answer_say(cli->answer, "herdsim run %s", typed);
    return true;
}

const hs_command_t hs_command_new = {
    .name = "new",
    .arguments = "BREED.json",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Write a commented scenario for a breed, ready to run",
    .example = "herdsim new scenarios/breeds/fen_pony.json",
    .options = options,
    .loads_own_catalogue = true,
    .run = run,
};
