#include "analysis/validate/validate.h"
#include "analysis/report/report.h"
#include "cli/command.h"
#include "core/text/atomic_file.h"

enum { MOST_PAINTED = 100000 };

static struct {
    char *founders, *painted, *seed, *report;
    gboolean all, strict, force;
} given;

static const GOptionEntry entries[] = {
    { "all", 0, 0, G_OPTION_ARG_NONE, &given.all,
      "List every outcome, and tell each breed of a folder in full", NULL },
    { "strict", 0, 0, G_OPTION_ARG_NONE, &given.strict, "Exit with status 1 on a fault or warning",
      NULL },
    { "founders", 0, 0, G_OPTION_ARG_STRING, &given.founders,
      "Founders to draw and test (default 10,000,000; 0 for none)", "N" },
    { "painted", 0, 0, G_OPTION_ARG_STRING, &given.painted,
      "Founders to paint for each gene, to see if it shows (default 200; 0 for none)", "N" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &given.seed, "The seed for drawing them (default 1)",
      "N" },
    { "report", 0, 0, G_OPTION_ARG_FILENAME, &given.report,
      "Also write a page, with painted founders", "FILE.html" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &given.force, "Replace an existing page", NULL },
    G_OPTION_ENTRY_NULL
};

static bool
write_report(hs_cli_t *cli, uint64_t seed, GError **error)
{
    if (!hs_file_check_writable(given.report, cli->sources, given.force, error) ||
        !hs_pool_report_write(cli->catalogue, cli->sources, cli->answer, seed, given.report,
                              given.force, error)) {
        return false;
    }
    hs_answer_say(cli->answer, "Report: %s", given.report);
    hs_json_text(cli->answer->data, "report", given.report);
    return true;
}

static bool
run(hs_cli_t *cli, GError **error)
{
    hs_validate_request_t options = HS_VALIDATE_DEFAULTS;
    options.all = given.all;
    options.progress = cli->progress;
    if (!hs_cli_count("--founders", given.founders, 0, HS_MAX_HORSES, &options.founders, error) ||
        !hs_cli_count("--painted", given.painted, 0, MOST_PAINTED, &options.painted, error) ||
        !hs_cli_count("--seed", given.seed, 0, UINT64_MAX, &options.seed, error) ||
        (given.report != NULL &&
         !hs_file_check_writable(given.report, cli->sources, given.force, error))) {
        return false;
    }
    hs_validation_t validation;
    bool done = hs_validate_pools(cli->catalogue, (const char *const *) cli->arguments,
                                  cli->sources, &options, cli->answer, &validation, error);
    cli->check_failed = validation.failed_checks + validation.rejected > 0 ||
                        (given.strict && validation.problems > 0);
    cli->answer_stands = true;
    /* A rejected file still gets its page, but the page's own failure is the greater news. */
    g_autoptr(GError) unwritten = NULL;
    if (given.report != NULL && cli->answer->parts->len > 0 &&
        !write_report(cli, options.seed, &unwritten)) {
        g_clear_error(error);
        g_propagate_error(error, g_steal_pointer(&unwritten));
        return false;
    }
    return done;
}

const hs_command_t hs_command_validate = {
    .name = "validate",
    .arguments = "POOL...",
    .min_arguments = 1,
    .max_arguments = SIZE_MAX,
    .summary = "Check a breed file or a folder of them, and say whether each breeds true",
    .example = "herdsim validate breeds/fen_pony.json",
    .options = entries,
    .run = run,
};
