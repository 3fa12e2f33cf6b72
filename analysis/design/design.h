/* From the shares that a designer wants to a breed file that gives them.
 *
 * The allele frequencies of the genes that the targets read are the parameters (parameter.h), and
 * each target's exact share in a few generations is a constraint (problem.h). Nonlinear least
 * squares meets those with a ridge penalty towards the pool (fit.h), from several starts. Backward
 * elimination then undoes each change that is not needed, and the rest are rounded (search.h). */
#pragma once

#include <herdsim/analysis.h>

#include "analysis/answer.h"
#include "analysis/design/problem.h"

/* Returns the text of the breed file, to be freed with g_free, and sets `met` unless it is only the
 * nearest mix. `catalogue` is that of `targets`, whose own list is ignored for `list`, an array of
 * hs_target_t that may grow. */
char *hs_design_breed(hs_catalogue_t *catalogue, const hs_targets_t *targets, GArray *list,
                      const hs_design_options_t *options, bool *met, hs_answer_t *answer,
                      GPtrArray *findings, GError **error);
