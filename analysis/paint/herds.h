/* Horses that the engine bred, for a picture: afresh from a pool, or from a results file. */
#pragma once

#include "analysis/paint/sheet.h"
#include "analysis/summary/view.h"

typedef struct {
    hs_sheet_t *sheet;
    GPtrArray *pools; /* takes the pools whose bands the sheet's horses borrow */
    uint64_t seed;
    size_t count; /* the most horses in a group */
} hs_herd_picture_t;

/* Adds a group of that generation of a large herd that mates at random. Fails if it dies out. */
bool hs_paint_generation(const hs_herd_picture_t *self, const hs_catalogue_t *catalogue,
                         const hs_pool_t *pool, uint32_t generation, hs_progress_t *progress,
                         GError **error);

/* Adds a group, taken evenly through the herd's sampled founders or last horses, if it has any. */
void hs_paint_sample(const hs_herd_picture_t *self, const hs_herd_view_t *view, bool last,
                     GPtrArray *findings, GError **error);
/* What to say beside such a group. */
const char *hs_unkept_values_text(bool bloodlines);

/* Adds a group for the founders and one for the last generation of each herd and sweep point.
 * `generation` narrows that to a number or "last", unless it is NULL. Fails if there is no horse.
 */
bool hs_paint_results(const hs_herd_picture_t *self, hs_results_t *results, const char *generation,
                      GPtrArray *findings, GError **error);
