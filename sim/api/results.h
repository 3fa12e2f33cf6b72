/* Opening a results file that a user gives. */
#pragma once

#include "sim/results/results.h"

/* As hs_results_load. A file without a checksum is first tried in a process of its own, and gets a
 * warning if it once had one. */
hs_results_t *hs_results_load_guarded(const char *path, GPtrArray *findings, GError **error);
