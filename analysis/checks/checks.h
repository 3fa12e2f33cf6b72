/* A scenario's checks: what theory expects of them, and what a run says. */
#pragma once

#include "analysis/checks/verdict.h"
#include "sim/run/job.h"

/* A run has a wrong verdict at most this often, all checks together. */
#define HS_ERROR_BUDGET 0.001

/* Works out each `expect` that was left out. It is an error where theory is not exact for that
 * herd. */
bool hs_fill_expectations(const hs_study_t *study, GError **error);

/* All that the check's verdict rests on. */
hs_check_evidence_t hs_gather_evidence(const hs_model_t *model, hs_totals_t totals, size_t index,
                                       double alpha);

/* Writes a point's checks and its founders' self-test. */
void hs_judge_point(const hs_job_t *job, size_t point, hs_totals_t totals, hs_sink_t *sink);
