
#include "analysis/checks/checks.h"
#include "analysis/report/report.h"
#include "analysis/starter/starter.h"
#include "analysis/summary/summary.h"
#include "cli/command.h"
#include "cli/launch.h"
#include "cli/progress.h"
#include "cli/stop.h"
#include "core/text/atomic_file.h"
#include "sim/run/estimate.h"
#include "sim/run/workspace.h"

static struct {
    char *output, *seed, *threads, *form;
    gboolean force, resume, strict, dry_run, no_report, no_mpi;
    double save_seconds;
} given = { .save_seconds = 8 };

static const GOptionEntry options[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output,
      "The results file (default: a free name in results/)", "FILE.h5" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &given.force, "Replace an existing file", NULL },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &given.seed, "Use this seed, not the scenario's", "N" },
    { "threads", 0, 0, G_OPTION_ARG_STRING, &given.threads, "Threads to use (default: all)", "N" },
    { "strict", 0, 0, G_OPTION_ARG_NONE, &given.strict, "Count an inconclusive check as failed",
      NULL },
    { "no-report", 0, 0, G_OPTION_ARG_NONE, &given.no_report, "Write no HTML report", NULL },
    { "resume", 0, 0, G_OPTION_ARG_NONE, &given.resume, "Go on from where a stopped run was",
      NULL },
    { "save-every", 0, 0, G_OPTION_ARG_DOUBLE, &given.save_seconds,
      "Seconds between saved points (default: 8)", "S" },
    { "dry-run", 0, 0, G_OPTION_ARG_NONE, &given.dry_run, "Only say what the run would take",
      NULL },
    { "no-mpi", 0, 0, G_OPTION_ARG_NONE, &given.no_mpi, "Under mpirun or srun, run by itself",
      NULL },
    { "kernel", 0, 0, G_OPTION_ARG_STRING, &given.form,
      "avx512, avx2 or plain (default: the fastest)", "FORM" },
    G_OPTION_ENTRY_NULL,
};

static bool
choose_kernel(hs_thread_options_t *threading, GError **error)
{
    for (size_t rank = 0; given.form != NULL; rank++) {
        threading->kernel = hs_kernel(rank);
        if (threading->kernel == NULL) {
            return hs_fail(error, "--kernel: this processor has no form '%s'. Its fastest is %s.",
                           given.form, hs_kernel(0)->name);
        }
        if (strcmp(threading->kernel->name, given.form) == 0) {
            break;
        }
    }
    return true;
}

static bool
read_order(hs_job_options_t *order, const hs_study_t *study, const hs_communicator_t *comm,
           GError **error)
{
    enum { MAX_THREADS = 1024 };
    uint64_t threads = (uint64_t) hs_launch_threads(comm);
    *order = (hs_job_options_t){
        .output = given.output,
        .replace = given.force,
        .resume = given.resume,
        .has_seed = study->has_seed || given.seed != NULL,
        .seed = study->seed,
        .save_seconds = given.save_seconds,

        .judge = hs_judge_point,
    };
    bool read = hs_cli_count("--seed", given.seed, 0, UINT64_MAX, &order->seed, error) &&
                hs_cli_count("--threads", given.threads, 1, MAX_THREADS, &threads, error) &&
                choose_kernel(&order->threading, error);
    order->threading.threads = hs_num_threads(&(hs_thread_options_t){ .threads = (int) threads });
    return read && ((given.save_seconds >= 0 && given.save_seconds <= 1e9) ||
                    hs_fail(error, "--save-every takes a number of seconds."));
}

static double
two_digits(double count)
{
    double unit = pow(10, MAX(floor(log10(count)) - 1, 0));
    return unit * round(count / unit);
}

static void
describe_estimate(hs_estimate_t estimate, hs_answer_t *answer)
{
    g_autofree char *memory = g_format_size((uint64_t) estimate.memory_bytes);
    g_autofree char *file = g_format_size((uint64_t) MIN(estimate.file_bytes, 0x1p63));
    hs_answer_say(answer,
                  "This run would breed up to %s horses. It would need about %s of memory, write a "
                  "file of %s, and take roughly %s.",
                  hs_count_text((uint64_t) MIN(estimate.foals, 0x1p63)).text, memory, file,
                  hs_duration_text(estimate.seconds).text);
    if (estimate.retries > estimate.foals) {
        hs_answer_say(answer, "Most of that time goes on about %s more that are let go.",
                      hs_count_text((uint64_t) MIN(two_digits(estimate.retries), 0x1p63)).text);
    }
    hs_json_number(answer->data, "let_go", round(estimate.retries));
    hs_json_number(answer->data, "horses", estimate.foals);
    hs_json_number(answer->data, "memory_bytes", estimate.memory_bytes);
    hs_json_number(answer->data, "file_bytes", estimate.file_bytes);
    hs_json_number(answer->data, "seconds", estimate.seconds);
}

static bool
breed(hs_cli_t *cli, hs_job_t *job, hs_job_options_t order, GError **error)
{
    order.threading.progress = cli->progress;
    hs_cli_show_findings(cli);
    order.threading.stop = hs_stop_catch();
    bool bred = hs_job_run(job, &order, cli->findings, error);
    hs_stop_release();
    if (!bred && *error != NULL) {
        hs_stop_obey((*error)->message);
    }
    return bred;
}

/* Before any breeding. The results file is checked first, since it matters more. */
static bool
check_outputs(const hs_cli_t *cli, const char *output, GError **error)
{
    g_autofree char *page = hs_report_path(output);
    return hs_file_check_writable(output, cli->sources, given.force, error) &&
           (given.no_report || hs_file_check_writable(page, cli->sources, given.force, error));
}

static bool
write_report(hs_cli_t *cli, hs_results_t *results, bool bred_before, GError **error)
{
    g_autofree char *page = hs_report_path(results->path);
    bool written = bred_before && !given.force && hs_report_is_of(results, page);
    if (given.no_report) {
        if (!written && g_file_test(page, G_FILE_TEST_EXISTS)) {
            hs_findings_add(cli->findings, HS_WARNING, "old-report", page,
                            "this page is not of this run.");
        }
        return true;
    }
    cli->answer_stands = true;
    if (!written && !hs_report_write(results, page, given.force, error)) {
        return false;
    }
    hs_answer_say(cli->answer, "Report: %s", page);
    hs_json_text(cli->answer->data, "report", page);
    return true;
}

static bool
describe_results(hs_cli_t *cli, const hs_study_t *study, const char *path, bool bred_before,
                 GError **error)
{
    g_autoptr(hs_results_t) results = hs_results_load(path, study, error);
    if (results == NULL) {
        return false;
    }
    hs_verdicts_t counts = hs_summarise(results, cli->answer);
    cli->check_failed =
        counts.verdicts[HS_FAIL] > 0 || (given.strict && counts.verdicts[HS_INCONCLUSIVE] > 0);
    hs_answer_say(cli->answer, "Results: %s (seed %" G_GUINT64_FORMAT ")", path, results->seed);
    hs_json_text(cli->answer->data, "file", path);
    return hs_results_check(results, error) && write_report(cli, results, bred_before, error);
}

static char *
stem_of(const char *scenario_path)
{
    char *stem = g_path_get_basename(scenario_path);
    char *dot = strrchr(stem, '.');
    if (dot != NULL && dot != stem) {
        *dot = '\0';
    }
    return stem;
}

typedef struct {
    hs_study_t *study;
    hs_job_t *job;
    hs_job_options_t order;
    hs_estimate_t estimate;
    /* Rank 0 settles this, and tells the others. */
    struct {
        char path[PATH_MAX];
        bool is_whole; /* a run that was killed got that far */
    } output;
} run_t;

/* With --resume, takes up results that lack only their summary and report. */
static bool
find_whole_results(run_t *self, const char *stem)
{
    g_autofree char *path =
        given.output != NULL ? g_strdup(given.output) : hs_last_result_name("results", stem);
    if (path == NULL) {
        return false;
    }
    g_autofree char *page = hs_report_path(path);
    bool lacks_page = !given.no_report && !g_file_test(page, G_FILE_TEST_EXISTS);
    hs_job_options_t order = self->order;
    order.output = path;
    g_strlcpy(self->output.path, path, sizeof self->output.path);
    return (given.output != NULL || lacks_page) && hs_job_finished(self->job, &order);
}

/* Everything that can be refused before any file is made. */
static bool
prepare(run_t *self, hs_cli_t *cli, const hs_communicator_t *comm, GError **error)
{
    self->study = hs_study_or_starter(cli->arguments[0], (const char *const *) cli->gene_paths,
                                      cli->sources, cli->findings, error);
    if (self->study == NULL || !read_order(&self->order, self->study, comm, error) ||
        !hs_fill_expectations(self->study, error) ||
        (self->job = hs_job_new(self->study, cli->sources, error)) == NULL) {
        return false;
    }
    hs_launch_check_binding(comm, given.threads != NULL ? self->order.threading.threads : 0,
                            cli->findings);
    g_autofree char *stem = stem_of(self->study->path);
    self->output.is_whole =
        given.resume && !given.dry_run && comm->rank == 0 && find_whole_results(self, stem);
    if (self->output.is_whole) {
        hs_findings_add(cli->findings, HS_NOTE, "already-bred", NULL,
                        "%s already holds this run, so nothing was bred again.", self->output.path);
        return true;
    }
    if (given.resume && given.output != NULL && !self->order.replace &&
        g_file_test(given.output, G_FILE_TEST_IS_REGULAR) &&
        !hs_results_has_checksum(given.output)) {
        return hs_fail(
            error,
            "%s already exists, and is not as this herdsim wrote it, so there is nothing "
            "to resume. If it holds results, 'herdsim report' reads them.",
            given.output);
    }
    self->estimate = hs_estimate(self->job, &self->order.threading, comm->size);
    if (given.dry_run && comm->rank == 0) {
        describe_estimate(self->estimate, cli->answer);
        cli->answer_stands = true;
    }
    if (!hs_estimate_fits(&self->estimate, comm->neighbours,
                          given.output != NULL ? given.output : "results", error)) {
        return false;
    }
    if (given.dry_run || comm->rank > 0) {
        return true;
    }
    g_autofree char *output = given.output != NULL
                                  ? g_strdup(given.output)
                                  : hs_free_result_name("results", stem, given.resume, error);
    return output != NULL && check_outputs(cli, output, error) &&
           g_strlcpy(self->output.path, output, sizeof self->output.path) > 0;
}

static bool
run(hs_cli_t *cli, GError **error)
{
    hs_communicator_t comm = { .size = 1, .neighbours = 1 };
    run_t self = { 0 };
    bool well = (given.no_mpi || hs_launch_join(&comm, error)) &&
                hs_launch_agree(&comm, prepare(&self, cli, &comm, error), error);
    g_ptr_array_set_size(cli->findings, comm.rank == 0 ? (int) cli->findings->len : 0);
    bool together = true;
    if (well && !given.dry_run) {
        if (comm.size > 1) {
            comm.broadcast(&self.output, sizeof self.output);
        }
        self.order.output = self.output.path;
        self.order.comm = &comm;
        together = well = self.output.is_whole || breed(cli, self.job, self.order, error);
    }
    if (comm.size > 1 && together) {
        comm.leave();
    }
    well =
        well && (given.dry_run || comm.rank > 0 ||
                 describe_results(cli, self.study, self.output.path, self.output.is_whole, error));
    g_clear_pointer(&self.job, hs_job_free);
    g_clear_pointer(&self.study, hs_study_free);
    /* The rank that failed says why, and its status is the launcher's. */
    return well || *error == NULL;
}

const hs_command_t hs_command_run = {
    .name = "run",
    .arguments = "SCENARIO|BREED.json",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Breed a scenario's herds, record them and judge its checks",
    .example = "herdsim run scenarios/small-stud.yaml",
    .options = options,
    .loads_own_catalogue = true,
    .run = run,
};
