/* From a scenario or a breed to results, verdicts and a report. */
#include "analysis/api/call.h"
#include "analysis/checks/checks.h"
#include "analysis/report/report.h"
#include "analysis/starter/starter.h"
#include "analysis/summary/summary.h"
#include "sim/run/execution.h"
#include "sim/run/forecast.h"
#include "sim/run/ranks.h"
#include "sim/run/workspace.h"

enum { DEFAULT_SAVE_SECONDS = 8, MAX_PATH_BYTES = 4096 };
static const char RESULTS_FOLDER[] = "results";

typedef struct {
    hs_call_t *call;
    const hs_run_options_t *given;
    hs_study_t *study;
    hs_job_t *job;
    hs_job_options_t options;
    const hs_schema_t *schemas; /* the job's, if this run wrote the file by them */
    /* Rank 0 decides this, and tells the others. */
    struct {
        char path[MAX_PATH_BYTES];
        bool is_whole; /* a run that was killed got that far */
    } output;
} run_t;

static bool
choose_kernel(const char *name, const hs_kernel_t **kernel, GError **error)
{
    for (size_t rank = 0; name != NULL && (*kernel = hs_kernel(rank)) != NULL; rank++) {
        if (strcmp((*kernel)->name, name) == 0) {
            return true;
        }
    }
    return name == NULL ||
           hs_fail(error, "--kernel: this processor has no form '%s'. Its fastest is %s.", name,
                   hs_kernel(0)->name);
}

static bool
plan_job(run_t *self, const char *scenario)
{
    hs_call_t *call = self->call;
    hs_place_t place;
    if (!hs_context_place(call->context, &place)) {
        return false;
    }
    self->study = hs_load_scenario_or_pool(scenario, &place, hs_context_gene_paths(call->context),
                                           call->sources, call->findings, call->error);
    if (self->study == NULL ||
        !choose_kernel(self->given->kernel, &self->options.threading.kernel, call->error) ||
        !((self->options.save_seconds >= 0 && self->options.save_seconds <= 1e9) ||
          hs_fail(call->error, "--save-every takes a number of seconds.")) ||
        !hs_fill_expectations(self->study, call->error)) {
        return false;
    }
    self->options.has_seed = self->study->has_seed || call->context->has_seed;
    self->options.seed = hs_context_seed(call->context, self->study->seed);
    self->job = hs_job_new(self->study, call->sources, call->error);
    return self->job != NULL;
}

/* With --resume, takes up results that lack only their summary and report. */
static bool
find_whole_results(run_t *self, const char *stem)
{
    const char *given = self->given->output;
    g_autofree char *path =
        given != NULL ? g_strdup(given) : hs_last_result_name(RESULTS_FOLDER, stem);
    if (path == NULL) {
        return false;
    }
    g_autofree char *page = hs_report_path(path, 0);
    bool lacks_page = !self->given->no_report && !g_file_test(page, G_FILE_TEST_EXISTS);
    g_strlcpy(self->output.path, path, sizeof self->output.path);
    return (given != NULL || lacks_page) && hs_job_finished(self->job, &self->options);
}

static double
two_digits(double count)
{
    double unit = pow(10, MAX(floor(log10(count)) - 1, 0));
    return unit * round(count / unit);
}

static void
describe_forecast(hs_forecast_t forecast, hs_answer_t *answer)
{
    g_autofree char *memory = g_format_size((uint64_t) forecast.memory_bytes);
    g_autofree char *file = g_format_size((uint64_t) MIN(forecast.file_bytes, 0x1p63));
    hs_answer_say(answer,
                  "This run would breed up to %s horses. It would need about %s of memory, write a "
                  "file of %s, and take roughly %s.",
                  hs_count_text((uint64_t) MIN(forecast.foals, 0x1p63)).text, memory, file,
                  hs_duration_text(forecast.seconds).text);
    if (forecast.retries > forecast.foals) {
        hs_answer_say(answer, "Most of that time goes on about %s more that are let go.",
                      hs_count_text((uint64_t) MIN(two_digits(forecast.retries), 0x1p63)).text);
    }
    hs_json_number(answer->data, "let_go", round(forecast.retries));
    hs_json_number(answer->data, "horses", forecast.foals);
    hs_json_number(answer->data, "memory_bytes", forecast.memory_bytes);
    hs_json_number(answer->data, "file_bytes", forecast.file_bytes);
    hs_json_number(answer->data, "seconds", forecast.seconds);
}

/* The results file is checked before its page, since it matters more. */
static bool
choose_output(run_t *self, const char *stem)
{
    const hs_run_options_t *given = self->given;
    g_autofree char *path =
        given->output != NULL
            ? g_strdup(given->output)
            : hs_free_result_name(RESULTS_FOLDER, stem, given->resume, self->call->error);
    if (path == NULL) {
        return false;
    }
    g_autofree char *usual = g_strdup_printf("%s/%s.h5", RESULTS_FOLDER, stem);
    if (self->options.replace && given->output == NULL && !given->resume &&
        !g_str_equal(path, usual)) {
        hs_findings_add(self->call->findings, HS_NOTE, "not-replaced", NULL,
                        "%s stays as it was: --force replaces only a file that -o names.", usual);
    }
    g_autofree char *page = hs_report_path(path, 0);
    g_strlcpy(self->output.path, path, sizeof self->output.path);
    return hs_call_can_write(self->call, path) &&
           (given->no_report || hs_call_can_write(self->call, page));
}

/* Everything that can be refused before any file is made. */
static bool
prepare(run_t *self, const char *scenario)
{
    hs_call_t *call = self->call;
    const hs_run_options_t *given = self->given;
    const hs_communicator_t *comm = self->options.comm;
    if (!plan_job(self, scenario)) {
        return false;
    }
    if (given->communicator != NULL) {
        self->options.threading.threads =
            hs_rank_threads(comm, call->context->threads, call->findings);
    }
    g_autofree char *stem = hs_starter_stem(self->study->path);
    self->output.is_whole =
        given->resume && !given->dry_run && comm->rank == 0 && find_whole_results(self, stem);
    if (self->output.is_whole) {
        hs_findings_add(call->findings, HS_NOTE, "already-bred", NULL,
                        "%s already holds this run, so nothing was bred again.", self->output.path);
        return true;
    }
    if (given->resume && given->output != NULL && !self->options.replace &&
        !hs_check_resumable(given->output, call->error)) {
        return false;
    }
    hs_forecast_t forecast = hs_forecast(self->job, &self->options.threading, comm->size);
    if (given->dry_run && comm->rank == 0) {
        describe_forecast(forecast, call->answer);
        call->answer_stands = true;
    }
    return hs_forecast_fits(&forecast, MAX(comm->neighbours, 1),
                            given->output != NULL ? given->output : RESULTS_FOLDER, call->error) &&
           (given->dry_run || comm->rank > 0 || choose_output(self, stem));
}

static bool
breed(run_t *self)
{
    hs_call_t *call = self->call;
    hs_context_notify(call->context, true);
    hs_execution_t *execution = hs_execution_new(self->job, &self->options);
    bool bred = hs_execution_breed(execution, call->findings, call->error);
    if (bred && self->options.comm->rank == 0) {
        self->schemas = hs_execution_is_sealed(execution) ? NULL : self->job->schemas;
        bred = hs_execution_publish(execution, call->error);
    }
    hs_execution_free(execution);
    hs_context_notify(call->context, false);
    return bred;
}

static void
write_report(const run_t *self, hs_results_t *results)
{
    hs_call_t *call = self->call;
    g_autofree char *page = hs_report_path(results->path, 0);
    bool written =
        self->output.is_whole && !self->options.replace && hs_report_is_of(results, page);
    call->answer_stands = true;
    if (self->given->no_report) {
        if (!written && g_file_test(page, G_FILE_TEST_EXISTS)) {
            hs_findings_add(call->findings, HS_WARNING, "old-report", page,
                            "this page is not of this run.");
        }
    } else if (written || hs_report_write(results, 0, page, self->options.replace, call->error)) {
        hs_call_name_report(call, page);
    }
}

static void
describe_results(const run_t *self)
{
    hs_call_t *call = self->call;
    const char *path = self->output.path;
    g_autoptr(hs_results_t) results =
        hs_results_load(path, self->study, self->schemas, call->error);
    if (results == NULL) {
        return;
    }
    call->answer->in_full = self->given->all;
    hs_verdicts_t counts = hs_summarise(results, call->answer);
    call->check_failed = counts.verdicts[HS_FAIL] > 0 ||
                         (self->given->strict && counts.verdicts[HS_INCONCLUSIVE] > 0);
    hs_answer_say(call->answer, "Results: %s (seed %" G_GUINT64_FORMAT ")", path, results->seed);
    hs_json_text(call->answer->data, "file", path);
    if (hs_results_check(results, call->error)) {
        write_report(self, results);
    }
}

/* Where another rank fails, this one sets no error: that rank says why. */
static void
run_on_rank(run_t *self, const char *scenario)
{
    const hs_communicator_t *comm = self->options.comm;
    bool ready = prepare(self, scenario);
    bool breeds = hs_ranks_agree(comm, ready, self->call->error) && ready && !self->given->dry_run;
    if (comm->rank > 0) {
        g_ptr_array_set_size(self->call->findings, 0);
    }
    if (breeds && comm->size > 1) {
        comm->broadcast(&self->output, sizeof self->output);
    }
    if (breeds && !self->output.is_whole && !breed(self)) {
        return;
    }
    if (comm->size > 1) {
        comm->leave();
    }
    if (breeds && comm->rank == 0) {
        describe_results(self);
    }
}

hs_status_t
hs_run(hs_context_t *context, const char *scenario, const hs_run_options_t *options,
       hs_answer_t **answer)
{
    static const hs_communicator_t alone = { .size = 1 };
    hs_call_t call = hs_call_begin(context);
    run_t self = { .call = &call, .given = HS_OR_DEFAULTS(hs_run_options_t, options) };
    self.options = (hs_job_options_t){
        .output = self.output.path,
        .replace = context->force,
        .resume = self.given->resume,
        .save_seconds = self.given->save_every != 0 ? self.given->save_every : DEFAULT_SAVE_SECONDS,
        .threading = { .stop = &context->stop, .progress = call.progress },
        .judge = hs_judge_point,
        .comm = self.given->communicator != NULL ? self.given->communicator : &alone,
    };
    const hs_communicator_t *comm = self.options.comm;
    if (comm->rank >= 0 && comm->rank < comm->size) {
        run_on_rank(&self, scenario);
    } else {
        (void) hs_fail(call.error, "the communicator's rank must be from 0 to its size less 1.");
    }
    g_clear_pointer(&self.job, hs_job_free);
    g_clear_pointer(&self.study, hs_study_free);
    g_atomic_int_set(&context->stop, false);
    return hs_call_end(&call, answer);
}
