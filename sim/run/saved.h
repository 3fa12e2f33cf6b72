/* A portion's progress in a file: what resuming starts from, and how ranks hand in their sums. */
#pragma once

#include "sim/run/portion.h"

/* `stamp` names the run and the portion, so that a file of another is never taken up. */
bool hs_portion_save(hs_portion_t *self, const char *path, const char *stamp, GError **error);

/* Fills in a new portion, and checks what it wrote to the draft. A file that is absent leaves it
 * new. */
bool hs_portion_load(hs_portion_t *self, const char *path, const char *stamp,
                     const hs_draft_t *draft, const hs_crew_t *crew, GError **error);
