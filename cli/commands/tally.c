#include "cli/command.h"

static hs_tally_options_t options;
static char *count, *total, *expect, *confidence;
static gboolean all;

static const GOptionEntry entries[] = {
    { "count", 0, 0, G_OPTION_ARG_STRING, &count, "How many horses had the trait", "K" },
    { "of", 0, 0, G_OPTION_ARG_STRING, &total, "How many you looked at", "N" },
    { "expect", 0, 0, G_OPTION_ARG_STRING, &expect,
      "The share you expected: 25%, 1/4 or '1 in 833'", "P" },
    { "pool", 0, 0, G_OPTION_ARG_FILENAME, &options.pool,
      "Test the table against wild, plain or a breed file", "POOL" },
    { "column", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.columns,
      "What a column is: a gene, genotype, look, breed, herd, sex, count, name, id, sire, dam, "
      "test or result",
      "HEADING=MEANING" },
    { "ignore", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.ignore, "Leave this column or test out",
      "HEADING" },
    { "sex", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.sexes,
      "What a code in the sex column means, as in 1=stallion", "CODE=SEX" },
    { "confidence", 0, 0, G_OPTION_ARG_STRING, &confidence,
      "Of the ranges and verdicts (default 95%)", "C" },
    { "adjust", 0, 0, G_OPTION_ARG_STRING, &options.adjust,
      "Correct for many tests by holm (default) or bh", "METHOD" },
    { "all", 0, 0, G_OPTION_ARG_NONE, &all, "Add the tables of diversity, by gene and by group",
      NULL },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &hs_settings.seed,
      "For tables too large to test exactly (default 1)", "N" },
    G_OPTION_ENTRY_NULL,
};

static hs_status_t
tally_count(hs_cli_t *cli)
{
    if (count == NULL || total == NULL || expect == NULL) {
        return hs_cli_fail(cli, "Give a CSV file of horses, or all three of --count, --of and "
                                "--expect, as in: herdsim tally --count 3 --of 40 --expect 25%%");
    }
    if (options.pool != NULL || options.adjust != NULL || hs_settings.seed != NULL ||
        options.columns != NULL || options.ignore != NULL || options.sexes != NULL) {
        return hs_cli_fail(
            cli, "--pool, --column, --ignore, --sex, --adjust and --seed are for a CSV file of "
                 "horses. For one count, 'herdsim odds' gives the share to put in --expect.");
    }
    uint64_t seen = hs_cli_count(cli, "--count", count, 0, HS_MAX_COUNTED);
    uint64_t horses = hs_cli_count(cli, "--of", total, 1, HS_MAX_COUNTED);
    double expected = hs_cli_share(cli, "--expect", expect);
    return cli->error != NULL
               ? HS_BAD_INPUT
               : hs_tally_count(cli->context, seen, horses, expected, &options, &cli->answer);
}

static hs_status_t
run(hs_cli_t *cli)
{
    options.all = all;
    options.confidence = hs_cli_share_above_0(cli, "--confidence", confidence);
    hs_cli_check_place(cli, options.pool != NULL);
    if (cli->error != NULL) {
        return HS_BAD_INPUT;
    }
    if (cli->num_arguments == 0) {
        return tally_count(cli);
    }
    return count != NULL || total != NULL || expect != NULL
               ? hs_cli_fail(cli,
                             "Give a CSV file of horses or --count, --of and --expect, not both.")
               : hs_tally_table(cli->context, cli->arguments[0], &options, &cli->answer);
}

const hs_command_t hs_command_tally = {
    .name = "tally",
    .arguments = "[HORSES.csv | HORSES.gen]",
    .max_arguments = 1,
    .summary = "Is a count of real horses bad luck, or a bug?",
    .example = "herdsim tally --count 3 --of 40 --expect 25%",
    .options = entries,
    .takes_place = true,
    .run = run,
};
