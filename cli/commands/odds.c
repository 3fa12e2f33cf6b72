#include "analysis/odds/question.h"
#include "analysis/odds/spawns.h"
#include "cli/command.h"
#include "core/pool/breed_file.h"

enum { MAX_HERD = 10000 };

static char *given_text, *generation_text, *herd_text, *stallions_text, *biome;

static const GOptionEntry options[] = {
    { "given", 0, 0, G_OPTION_ARG_STRING, &given_text, "Look only at horses that match this",
      "SELECTOR" },
    { "generation", 0, 0, G_OPTION_ARG_STRING, &generation_text,
      "The generation to look at (default 0, the founders)", "G" },
    { "herd", 0, 0, G_OPTION_ARG_STRING, &herd_text,
      "In closed herds of this size (default: one very large herd)", "N" },
    { "stallions", 0, 0, G_OPTION_ARG_STRING, &stallions_text, "In that herd (default half)", "M" },
    { "biome", 0, 0, G_OPTION_ARG_STRING, &biome,
      "Mix the breeds of a folder as they spawn in this biome", "ID" },
    G_OPTION_ENTRY_NULL,
};

static bool
read_stud(hs_stud_t *stud, GError **error)
{
    if (herd_text == NULL) {
        return stallions_text == NULL ||
               hs_fail(error, "--stallions needs --herd, the herd's size.");
    }
    uint64_t horses = 0;
    if (!hs_cli_count("--herd", herd_text, 2, MAX_HERD, &horses, error)) {
        return false;
    }
    stud->stallions = horses / 2;
    if (!hs_cli_count("--stallions", stallions_text, 1, horses - 1, &stud->stallions, error)) {
        return false;
    }
    stud->mares = horses - stud->stallions;
    return true;
}

/* A mix of breeds puts their shares in `shares`. */
static hs_pool_t *
load_pool(hs_cli_t *cli, hs_node_t *shares, GError **error)
{
    const char *name = cli->arguments[0];
    bool built_in = hs_pool_is_built_in(name);
    bool folder = !built_in && g_file_test(name, G_FILE_TEST_IS_DIR);
    if (!folder && biome == NULL) {
        return hs_pool_load(cli->catalogue, name, cli->sources, cli->findings, error);
    }
    if (built_in) {
        (void) hs_fail(error, "--biome picks among breeds. Give a folder of them in place of '%s'.",
                       name);
        return NULL;
    }
    g_autoptr(GPtrArray) breeds = (folder ? hs_breed_folder_load : hs_breed_file_load)(
        cli->catalogue, name, cli->sources, cli->findings, error);
    return breeds ? hs_wild_spawns(breeds, biome, shares, error) : NULL;
}

static bool
run(hs_cli_t *cli, GError **error)
{
    hs_odds_question_t question = { .catalogue = cli->catalogue,
                                    .biome = biome,
                                    .progress = cli->progress };
    if (!hs_cli_count("--generation", generation_text, 0, HS_MAX_GENERATIONS, &question.generation,
                      error) ||
        !read_stud(&question.stud, error)) {
        return false;
    }
    g_autoptr(hs_node_t) shares = hs_json_new(HS_NODE_MAP);
    g_autoptr(hs_pool_t) pool = load_pool(cli, shares, error);
    g_autoptr(hs_selector_t) selector =
        pool ? hs_selector_parse(cli->catalogue, cli->arguments[1], error) : NULL;
    g_autoptr(hs_selector_t) given =
        selector && given_text ? hs_selector_parse(cli->catalogue, given_text, error) : NULL;
    if (!selector || (given_text && !given)) {
        return false;
    }
    question.pool = pool;
    question.breeds = hs_node_size(shares) > 0 ? shares : NULL;
    question.selector = selector;
    question.given = given;
    return hs_odds_question_answer(&question, cli->answer, error);
}

const hs_command_t hs_command_odds = {
    .name = "odds",
    .arguments = "POOL SELECTOR",
    .min_arguments = 2,
    .max_arguments = 2,
    .summary = "The exact share of a pool's horses that match a selector",
    .example = "herdsim odds wild 'agouti has A' --given 'base is chestnut'",
    .options = options,
    .run = run,
};
