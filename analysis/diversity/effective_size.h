/* The size of the ideal herd that would drift, or inbreed, as fast as a run's herd does between two
 * recorded generations. In a herd of N, each generation takes 1 / 2N of the variety that is left.
 * The bloodlines' `effective_size` is another figure: one size for all since the founders. */
#pragma once

#include "analysis/diversity/forces.h"
#include "analysis/diversity/stored.h"
#include "core/text/estimate.h"

/* Whether the gene can tell: it is not X-linked, has several alleles, and only drifts. */
bool hs_gene_marks_drift(const hs_forces_t *forces, const hs_gene_labels_t *gene);

/* These are of the herd of the view of `stored`, and NaN where nothing changed that way. */

/* From the variance of the change in the alleles' shares, among the stored replicates. */
hs_estimate_t hs_variance_size(hs_stored_t *stored, const hs_forces_t *forces, size_t from,
                               size_t to);
/* The same over the run, up to the record `until`. NaN too for a herd that is not closed, and if
 * the error is over a quarter of it. */
hs_estimate_t hs_overall_size(hs_stored_t *stored, const hs_forces_t *forces, size_t *until);
/* From the rise in the bloodlines' inbreeding, or without those the fall in mixed pairs, over all
 * replicates. */
hs_estimate_t hs_inbreeding_rate_size(hs_stored_t *stored, const hs_forces_t *forces, size_t from,
                                      size_t to);
