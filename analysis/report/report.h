/* Reports: one page each, which needs no network and no script. */
#pragma once

#include "analysis/answer.h"
#include "analysis/validate/validate.h"
#include "sim/results/results.h"

/* FILE.html for FILE.h5. Free with g_free. */
char *hs_report_path(const char *results_path);

/* Whether the file is a report of this very run. */
bool hs_report_is_of(const hs_results_t *results, const char *path);

bool hs_report_write(hs_results_t *results, const char *path, bool replace, GError **error);

/* The page of what hs_validate_pools gave, with painted founders of the pools that loaded. */
bool hs_pool_report_write(const hs_catalogue_t *catalogue, hs_sources_t *sources,
                          const hs_answer_t *answer, const hs_validation_t *validation,
                          const char *path, bool replace, GError **error);
