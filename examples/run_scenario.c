/* Breeds a scenario into a results file and sums it up, with all three libraries.
 *
 *     run_scenario small-stud.yaml stud.h5
 */
#include <gsl/gsl_errno.h>
#include <stdio.h>

#include "analysis/checks/checks.h"
#include "analysis/summary/summary.h"

static bool
breed(const hs_study_t *study, const hs_sources_t *sources, const char *output, GError **error)
{
    const hs_job_options_t order = {
        .output = output,
        .has_seed = study->has_seed,
        .seed = study->seed,
        .save_seconds = 10,
        .judge = hs_judge_point,
    };
    g_autoptr(hs_job_t) job = hs_job_new(study, sources, error);
    return job != NULL && hs_job_run(job, &order, NULL, error);
}

static bool
run(const char *scenario, const char *output, GError **error)
{
    g_autoptr(hs_sources_t) sources = hs_sources_new();
    g_autoptr(hs_study_t) study = hs_study_load(scenario, NULL, sources, NULL, error);
    if (study == NULL || !hs_fill_expectations(study, error) ||
        !breed(study, sources, output, error)) {
        return false;
    }
    g_autoptr(hs_results_t) results = hs_results_load(output, study, error);
    if (results == NULL) {
        return false;
    }
    g_autoptr(hs_answer_t) answer = hs_answer_new();
    hs_summarise(results, answer);
    g_autofree char *text = hs_answer_text(answer, 100);
    fputs(text, stdout);
    return hs_results_check(results, error);
}

int
main(int argc, char **argv)
{
    /* GSL's own handler would abort on a mere underflow. */
    gsl_set_error_handler_off();
    g_autoptr(GError) error = NULL;
    if (argc != 3 || !run(argv[1], argv[2], &error)) {
        fprintf(stderr, "%s\n", error ? error->message : "usage: run_scenario SCENARIO FILE.h5");
        return 2;
    }
    return 0;
}
