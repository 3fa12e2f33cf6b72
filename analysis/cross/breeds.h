/* The answer of `herdsim cross` for two breeds: their F1, F2 and backcrosses. */
#pragma once

#include "analysis/cross/coats.h"
#include "core/catalogue/selector.h"

/* `breeds` are the dams' and the sires'. `want` and `picture` may be NULL. */
bool hs_cross_breeds(const hs_catalogue_t *catalogue, hs_pool_t *const breeds[2],
                     const hs_selector_t *want, hs_sheet_t *picture, hs_progress_t *progress,
                     hs_answer_t *answer, GError **error);
