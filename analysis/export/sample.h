/* The few whole horses that every results file keeps of each herd. */
#pragma once

#include "analysis/summary/view.h"

typedef struct {
    size_t slot;
    hs_horse_t horse;
    const char *epigenome; /* the code of its recorded values, or ""; borrowed from the results */
} hs_sampled_horse_t;

/* An hs_sampled_horse_t for each of the founders, or of the last generation, from stallions to
 * mares. It is empty where the herd had ended or not begun, and stops short at an error. */
GArray *hs_view_sample(const hs_herd_view_t *view, bool last, GPtrArray *findings, GError **error);
