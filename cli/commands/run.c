#include <float.h>

#include "cli/command.h"
#include "cli/launch.h"

static hs_run_options_t options = { .save_every = 8 };
static gboolean all, resume, strict, dry_run, no_report, no_mpi;

static const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,
      "The results file (default: a free name in results/)", "FILE.h5" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &hs_settings.force, "Replace the file that -o names",
      NULL },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &hs_settings.seed, "Use this seed, not the scenario's",
      "N" },
    { "threads", 0, 0, G_OPTION_ARG_STRING, &hs_settings.threads, "Threads to use (default: all)",
      "N" },
    { "all", 0, 0, G_OPTION_ARG_NONE, &all, "Print the whole summary, with its tables", NULL },
    { "strict", 0, 0, G_OPTION_ARG_NONE, &strict, "Count an inconclusive check as failed", NULL },
    { "no-report", 0, 0, G_OPTION_ARG_NONE, &no_report, "Write no HTML report", NULL },
    { "resume", 0, 0, G_OPTION_ARG_NONE, &resume, "Go on from where a stopped run was", NULL },
    { "save-every", 0, 0, G_OPTION_ARG_DOUBLE, &options.save_every,
      "Seconds between saved points (default: 8)", "S" },
    { "dry-run", 0, 0, G_OPTION_ARG_NONE, &dry_run, "Only say what the run would take", NULL },
    { "no-mpi", 0, 0, G_OPTION_ARG_NONE, &no_mpi, "Under mpirun or srun, run by itself", NULL },
    { "kernel", 0, 0, G_OPTION_ARG_STRING, &options.kernel,
      "avx512, avx2 or plain (default: the fastest)", "FORM" },
    G_OPTION_ENTRY_NULL,
};

static hs_status_t
run(hs_cli_t *cli)
{
    options.all = all;
    options.resume = resume;
    options.strict = strict;
    options.dry_run = dry_run;
    options.no_report = no_report;
    /* The library would take 0 for its default. */
    options.save_every = options.save_every == 0 ? DBL_MIN : options.save_every;
    static hs_communicator_t comm;
    if (!no_mpi && hs_launched_ranks() > 0) {
        if (!hs_launch_join(&comm, &cli->error)) {
            return HS_MACHINE_FAULT;
        }
        options.communicator = &comm;
    }
    cli->saves_when_interrupted = true;
    return hs_run(cli->context, cli->arguments[0], &options, &cli->answer);
}

const hs_command_t hs_command_run = {
    .name = "run",
    .arguments = "SCENARIO|BREED.json",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Breed a scenario's herds, record them and judge its checks",
    .example = "herdsim run scenarios/small-stud.yaml",
    .options = entries,
    .takes_place = true,
    .run = run,
};
