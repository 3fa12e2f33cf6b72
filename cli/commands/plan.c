#include "analysis/plan/plan.h"
#include "cli/command.h"

enum { USUAL_MAX_HERD = 10000, MAX_HERD = 1000000, MAX_GENERATIONS = 1000, MAX_THREADS = 1024 };

static struct {
    char *keep, *generations, *chance, *herd, *max_herd, *seed, *threads;
} given;

static const GOptionEntry options[] = {
    { "keep", 0, 0, G_OPTION_ARG_STRING, &given.keep, "The allele to keep", "GENE:ALLELE" },
    { "generations", 0, 0, G_OPTION_ARG_STRING, &given.generations, "For how long", "G" },
    { "chance", 0, 0, G_OPTION_ARG_STRING, &given.chance, "How sure to be (default 95%)", "SHARE" },
    { "herd", 0, 0, G_OPTION_ARG_STRING, &given.herd,
      "Find the fewest stallions for a herd of this size, or what would do instead", "N" },
    { "max-herd", 0, 0, G_OPTION_ARG_STRING, &given.max_herd,
      "The largest herd to try (default 10,000)", "N" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &given.seed, "Default 1", "N" },
    { "threads", 0, 0, G_OPTION_ARG_STRING, &given.threads, "Threads to use (default: all)", "N" },
    G_OPTION_ENTRY_NULL,
};

static bool
read_request(hs_plan_request_t *request, GError **error)
{
    if (given.keep == NULL || given.generations == NULL) {
        return hs_fail(error, "say what to keep and for how long, as in: --keep agouti:A "
                              "--generations 50");
    }
    uint64_t generations = 0, herd = 0, max_herd = USUAL_MAX_HERD, threads = 0;
    bool read =
        hs_parse_gene_allele(request->catalogue, given.keep, &request->gene, &request->allele,
                             error) &&
        hs_cli_count("--generations", given.generations, 0, MAX_GENERATIONS, &generations, error) &&
        hs_cli_share("--chance", given.chance, &request->chance, error) &&
        hs_cli_count("--herd", given.herd, 2, MAX_HERD, &herd, error) &&
        hs_cli_count("--max-herd", given.max_herd, 2, MAX_HERD, &max_herd, error) &&
        hs_cli_count("--seed", given.seed, 0, UINT64_MAX, &request->seed, error) &&
        hs_cli_count("--threads", given.threads, 1, MAX_THREADS, &threads, error);
    request->generations = (uint32_t) generations;
    request->herd = (uint32_t) herd;
    request->max_herd = (uint32_t) max_herd;
    request->threading.threads = (int) threads;
    return read && ((request->chance >= 0.01 && request->chance <= 0.99991) ||
                    hs_fail(error, "--chance must be from 1%% to 99.99%%: no number of simulated "
                                   "herds can show that a thing is certain."));
}

static bool
run(hs_cli_t *cli, GError **error)
{
    g_autoptr(hs_pool_t) pool =
        hs_pool_load(cli->catalogue, cli->arguments[0], cli->sources, cli->findings, error);
    hs_plan_request_t request = { cli->catalogue, pool, .chance = 0.95, .seed = 1 };
    if (pool == NULL || !read_request(&request, error)) {
        return false;
    }
    request.threading.progress = cli->progress;
    hs_cli_show_findings(cli);
    return hs_plan_herd(&request, cli->answer, error);
}

const hs_command_t hs_command_plan = {
    .name = "plan",
    .arguments = "POOL",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "The smallest herd, or the fewest stallions, that keeps an allele",
    .example = "herdsim plan scenarios/breeds/fen_pony.json --keep dun:D --generations 50",
    .options = options,
    .run = run,
};
