/* From the shares that a designer wants to a breed file that gives them. */
#pragma once

#include "analysis/answer.h"
#include "analysis/design/problem.h"

/* Returns the text of the breed file, to be freed with g_free, and sets `met` unless it is only the
 * nearest mix. `catalogue` is the brief's. `path` names a new breed, and may be NULL. */
char *hs_design_breed(hs_catalogue_t *catalogue, const hs_targets_t *brief, const char *path,
                      bool *met, hs_answer_t *answer, GError **error);
