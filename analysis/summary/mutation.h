/* What mutation has brought to a herd. */
#pragma once

#include "analysis/summary/output.h"
#include "core/text/estimate.h"

/* The allele's share of the copies, which is 0 if no living horse can have it. */
hs_estimate_t hs_copies_estimate(const hs_herd_view_t *view, size_t record, const hs_gene_t *gene,
                                 hs_allele_t allele);
void hs_describe_mutation_headline(const hs_herd_view_t *view, hs_output_t to);
