/* Whether a herd keeps its look over a run, and why not. */
#pragma once

#include "analysis/summary/view.h"

/* What the scenario does to the herd beyond breeding it: "selection", "carrots", ... Borrowed. */
GPtrArray *hs_force_names(const hs_herd_view_t *view, bool mutation);

/* Both give sentences that start in lower case. Free with g_free. */
char *hs_look_change_text(const hs_herd_view_t *view);
/* For a herd of which only one generation is recorded. */
char *hs_first_colours_text(const hs_herd_view_t *view);
