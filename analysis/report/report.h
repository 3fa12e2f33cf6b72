/* Reports: one page each, which needs no network and no script. */
#pragma once

#include "sim/results/results.h"

/* FILE.html for FILE.h5, or FILE-2.html for its variant 2. Free with g_free. */
char *hs_report_path(const char *results_path, uint64_t variant);

/* Whether the file is a report of this very run. */
bool hs_report_is_of(const hs_results_t *results, const char *path);

/* Of the whole run for the `variant` 0, or else of that one herd or sweep point. */
bool hs_report_write(hs_results_t *results, uint64_t variant, const char *path, bool replace,
                     GError **error);
