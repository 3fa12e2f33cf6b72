#include "analysis/tally/tally.h"
#include "cli/command.h"
#include "core/table/foreign_formats.h"

#define MAX_COUNTED 1000000000000

static char *count_text, *total_text, *expect_text, *confidence_text;
static char *pool_name, *adjust_text, *seed_text;
static char **columns, **ignored, **sexes;

static const GOptionEntry options[] = {
    { "count", 0, 0, G_OPTION_ARG_STRING, &count_text, "How many horses had the trait", "K" },
    { "of", 0, 0, G_OPTION_ARG_STRING, &total_text, "How many you looked at", "N" },
    { "expect", 0, 0, G_OPTION_ARG_STRING, &expect_text,
      "The share you expected: 25%, 1/4 or '1 in 833'", "P" },
    { "pool", 0, 0, G_OPTION_ARG_FILENAME, &pool_name,
      "Test the table against wild, plain or a breed file", "POOL" },
    { "column", 0, 0, G_OPTION_ARG_STRING_ARRAY, &columns,
      "What a column is: a gene, genotype, sex, count, name, test or result", "HEADING=MEANING" },
    { "ignore", 0, 0, G_OPTION_ARG_STRING_ARRAY, &ignored, "Leave this column or test out",
      "HEADING" },
    { "sex", 0, 0, G_OPTION_ARG_STRING_ARRAY, &sexes,
      "What a code in the sex column means, as in 1=stallion", "CODE=SEX" },
    { "confidence", 0, 0, G_OPTION_ARG_STRING, &confidence_text,
      "Of the ranges and verdicts (default 95%)", "C" },
    { "adjust", 0, 0, G_OPTION_ARG_STRING, &adjust_text,
      "Correct for many tests by holm (default) or bh", "METHOD" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &seed_text,
      "For tables too large to test exactly (default 1)", "N" },
    G_OPTION_ENTRY_NULL,
};

static bool
tally_count(hs_cli_t *cli, double confidence, GError **error)
{
    if (count_text == NULL || total_text == NULL || expect_text == NULL) {
        return hs_fail(error, "Give a CSV file of horses, or all three of --count, --of and "
                              "--expect, as in: herdsim tally --count 3 --of 40 --expect 25%%");
    }
    if (pool_name != NULL || adjust_text != NULL || seed_text != NULL || columns != NULL ||
        ignored != NULL || sexes != NULL) {
        return hs_fail(error, "--pool, --column, --ignore, --sex, --adjust and --seed are for a "
                              "CSV file of horses. For one "
                              "count, 'herdsim odds' gives the share to put in --expect.");
    }
    uint64_t count = 0;
    uint64_t total = 0;
    double expected = 0;
    if (!hs_cli_count("--count", count_text, 0, MAX_COUNTED, &count, error) ||
        !hs_cli_count("--of", total_text, 1, MAX_COUNTED, &total, error) ||
        !hs_cli_share("--expect", expect_text, &expected, error)) {
        return false;
    }
    if (count > total) {
        return hs_fail(error, "--count %s is more than --of %s. Are they the wrong way round?",
                       count_text, total_text);
    }
    hs_describe_count(cli->answer, count, total, expected, confidence);
    return true;
}

static bool
tally_table(hs_cli_t *cli, double confidence, GError **error)
{
    if (count_text != NULL || total_text != NULL || expect_text != NULL) {
        return hs_fail(error, "Give a CSV file of horses or --count, --of and --expect, not both.");
    }
    hs_tally_request_t tally = { .confidence = confidence, .adjustment = HS_HOLM, .seed = 1 };
    if (adjust_text != NULL && g_ascii_strcasecmp(adjust_text, "bh") == 0) {
        tally.adjustment = HS_BENJAMINI_HOCHBERG;
    } else if (adjust_text != NULL && g_ascii_strcasecmp(adjust_text, "holm") != 0) {
        return hs_fail(error, "--adjust is '%s', but must be holm or bh.", adjust_text);
    }
    if (!hs_cli_count("--seed", seed_text, 0, UINT64_MAX, &tally.seed, error)) {
        return false;
    }
    /* The pool comes first, so that the table may name its plain loci. */
    g_autoptr(hs_pool_t) pool = NULL;
    if (pool_name != NULL) {
        pool = hs_pool_load(cli->catalogue, pool_name, cli->sources, cli->findings, error);
        if (pool == NULL) {
            return false;
        }
    }
    tally.pool = pool;
    const char *path = cli->arguments[0];
    g_autofree char *text = hs_read_text(path, HS_MAX_TABLE_BYTES, error);
    if (text == NULL) {
        hs_blame_foreign_format(NULL, path, HS_NO_HEADER, error);
        return false;
    }
    hs_horse_table_t table = { cli->catalogue, text,
                               path,           { columns, ignored, sexes, false, cli->progress },
                               cli->findings,  false };
    return hs_describe_table(cli->answer, &table, &tally, error);
}

static bool
run(hs_cli_t *cli, GError **error)
{
    double confidence = 0.95;
    if (!hs_cli_share("--confidence", confidence_text, &confidence, error)) {
        return false;
    }
    if (confidence < 0.5 || confidence >= 1) {
        return hs_fail(error,
                       "--confidence is %s, but must be at least 50%% and below 100%%. Try 95%%.",
                       confidence_text);
    }
    return cli->num_arguments == 0 ? tally_count(cli, confidence, error)
                                   : tally_table(cli, confidence, error);
}

const hs_command_t hs_command_tally = {
    .name = "tally",
    .arguments = "[HORSES.csv]",
    .max_arguments = 1,
    .summary = "Is a count of real horses bad luck, or a bug?",
    .example = "herdsim tally --count 3 --of 40 --expect 25%",
    .options = options,
    .run = run,
};
