/* A scenario's checks: what theory expects of them, and what a run says. */
#pragma once

#include "sim/run/job.h"

/* Claims that are true fail a run at most this often, all together. */
#define HS_ERROR_BUDGET 0.001

/* Works out each `expect` that was left out. It is an error where theory is not exact for that
 * herd. */
bool hs_fill_expectations(const hs_study_t *study, GError **error);

hs_check_result_t hs_judge_check(const hs_model_t *model, hs_totals_t totals, size_t check,
                                 double alpha);

/* An hs_order_t's `judge`: writes a point's checks and its founders' self-test. */
void hs_judge_point(const hs_job_t *job, size_t point, hs_totals_t totals, hs_sink_t *sink);
