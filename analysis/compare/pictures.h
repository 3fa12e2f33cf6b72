/* The painted horses of a comparison. Each of these does nothing unless there is to be a page. */
#pragma once

#include "analysis/compare/compare.h"
#include "analysis/summary/view.h"

/* Founders, under "Fen Pony: `which`". */
void hs_picture_founders(hs_difference_t *self, const hs_catalogue_t *catalogue,
                         const hs_pool_t *breed, const char *which, size_t count);
/* A horse for each look that is commoner or rarer, once the changes have been added. */
void hs_picture_looks(hs_difference_t *self, hs_profile_t *const breeds[2]);
/* A herd's founders and last generation in both runs; only for the first few herds. */
void hs_picture_herds(hs_difference_t *self, const hs_herd_view_t *const views[2]);
