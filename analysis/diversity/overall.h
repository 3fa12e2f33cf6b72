/* A herd's variety and the herds' Fst over all genes, with their standard errors. */
#pragma once

#include "analysis/summary/view.h"
#include "core/text/estimate.h"

/* hs_view_diversity, and the same as a share of that at the herd's start. */
hs_estimate_t hs_diversity_estimate(const hs_herd_view_t *view, size_t record);
hs_estimate_t hs_diversity_kept_estimate(const hs_herd_view_t *view, size_t record);
/* Among all the herds of the view's scenario. */
hs_estimate_t hs_fst_estimate(const hs_herd_view_t *view, size_t record);
