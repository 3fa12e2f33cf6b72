/* Whether a herd keeps its look, and if not, why. */
#pragma once

#include "analysis/summary/looks.h"

/* The colours and then the patterns, as hs_herd_look_t. */
GArray *hs_view_seen(const hs_herd_view_t *view);

/* What the scenario does to the herd beyond breeding it: "selection", "carrots", ... Borrowed. */
GPtrArray *hs_view_forces(const hs_herd_view_t *view);

/* Sentences that start in lower case. Free with g_free. */
char *hs_look_change_text(const hs_herd_view_t *view);
