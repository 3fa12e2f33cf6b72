/* Whether a herd keeps its look, and if not, why. */
#pragma once

#include "analysis/summary/summary.h"

/* What the scenario does to the herd beyond breeding it: "selection", "carrots", ... Borrowed. */
GPtrArray *hs_view_forces(const hs_herd_view_t *view);

/* Sentences that start in lower case. Free with g_free. */
char *hs_look_change_text(const hs_herd_view_t *view);
