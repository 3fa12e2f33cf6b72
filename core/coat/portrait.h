/* Pictures of horses, for files and for pages. Show hs_undrawn_text beside them. */
#pragma once

#include "core/coat/stack.h"

/* On a clear background; the picture is as large as hs_camera_frame. */
GBytes *hs_portrait_png(const hs_painter_t *painter, const hs_camera_t *camera,
                        const hs_subject_t *subject);

/* A GBytes for each subject, painted on all threads. */
GPtrArray *hs_portraits_png(const hs_painter_t *painter, const hs_camera_t *camera,
                            const hs_subject_t *subjects, size_t count);

/* A sentence or two that name the genes from hs_painter_undrawn, or NULL if there are none. Free
 * with g_free. */
char *hs_undrawn_text(const GPtrArray *genes);

/* The pool's founder with this number, and its values within its strain's bands. Mares and
 * stallions alternate. Borrows the pool. */
void hs_subject_from_pool(hs_subject_t *self, const hs_pool_t *pool,
                          const hs_catalogue_t *catalogue, uint64_t seed, uint64_t number);

/* The usual colour of the barrel in an outcome of the catalogue's `base` or `colour`, for charts.
 * Cremello and white are nearly white, so give their marks an outline. */
hs_rgb_t hs_typical_colour(const hs_painter_t *painter, const hs_outcome_t *outcome);
