#include "analysis/report/report.h"
#include "cli/results.h"
#include "core/text/atomic_file.h"

static struct {
    char *output;
    gboolean force;
} given;

static const GOptionEntry options[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output,
      "The page (default: FILE.html beside FILE.h5)", "FILE.html" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &given.force, "Replace an existing file", NULL },
    G_OPTION_ENTRY_NULL,
};

static bool
run(hs_cli_t *cli, GError **error)
{
    g_autoptr(hs_results_t) results = hs_cli_open_results(cli, cli->arguments[0], error);
    g_autofree char *path =
        given.output != NULL ? g_strdup(given.output) : hs_report_path(cli->arguments[0]);
    if (results == NULL || !hs_file_check_writable(path, results->sources, given.force, error) ||
        !hs_report_write(results, path, given.force, error)) {
        return false;
    }
    hs_answer_say(cli->answer, "Report: %s", path);
    hs_json_text(cli->answer->data, "report", path);
    return true;
}

const hs_command_t hs_command_report = {
    .name = "report",
    .arguments = "FILE.h5",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Make the page of a run again from its results file",
    .example = "herdsim report results/small-stud.h5 -o stud.html",
    .options = options,
    .loads_own_catalogue = true,
    .run = run,
};
