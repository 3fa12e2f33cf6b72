/* What horses are called in other programs' files, which give spaces, commas and underscores a
 * meaning. */
#pragma once

#include "analysis/export/rows.h"

/* For each herd, its name in ASCII letters, digits and dots; no two are alike. */
GPtrArray *hs_herd_names(const hs_scenario_t *scenario);
/* A replicate, which holds all of a horse's relatives: "r0", or in a sweep "p2r0". */
hs_phrase_t hs_family_name(const hs_herd_view_t *view, size_t replicate);
/* "cob-12-mare" */
hs_phrase_t hs_member_name(const char *herd, double number, bool stallion);
/* With all but letters, digits and "-._~+" percent-encoded. Free with g_free. */
char *hs_escaped_name(const char *name);
