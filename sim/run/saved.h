/* A part's progress in a file: what resuming starts from, and how ranks hand in their sums. */
#pragma once

#include "sim/run/part.h"

/* `stamp` names the run, so that a file of another is never taken up. */
bool hs_part_save(const hs_part_t *self, const char *path, const char *stamp, GError **error);

/* Fills in a new part. A file that is absent leaves it new. */
bool hs_part_load(hs_part_t *self, const char *path, const char *stamp, const hs_crew_t *crew,
                  GError **error);
