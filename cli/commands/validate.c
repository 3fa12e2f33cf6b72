#include "analysis/validate/validate.h"
#include "cli/command.h"

enum { MOST_PAINTED = 100000 };

static struct {
    char *founders, *painted, *seed;
    gboolean all, strict;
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
    G_OPTION_ENTRY_NULL
};

static bool
run(hs_cli_t *cli, GError **error)
{
    hs_validate_options_t options = HS_VALIDATE_DEFAULTS;
    options.all = given.all;
    if (!hs_cli_count("--founders", given.founders, 0, HS_MAX_HORSES, &options.founders, error) ||
        !hs_cli_count("--painted", given.painted, 0, MOST_PAINTED, &options.painted, error) ||
        !hs_cli_count("--seed", given.seed, 0, UINT64_MAX, &options.seed, error)) {
        return false;
    }
    hs_validation_t validation;
    bool done = hs_validate(cli->catalogue, (const char *const *) cli->arguments, cli->sources,
                            &options, cli->answer, &validation, error);
    cli->check_failed = validation.failed_checks > 0 || (given.strict && validation.problems > 0);
    cli->answer_stands = true;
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
