/* Reports: one page each, which needs no network and no script. */
#pragma once

#include "sim/results/results.h"

/* FILE.html for FILE.h5. Free with g_free. */
char *hs_report_path(const char *results_path);

/* Whether the file is a report of this very run. */
bool hs_report_is_of(const hs_results_t *results, const char *path);

bool hs_report_write(hs_results_t *results, const char *path, bool replace, GError **error);
