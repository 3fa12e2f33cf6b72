/* What mutation has brought to a herd. */
#pragma once

#include "analysis/summary/looks.h"

/* The most that mutation can have moved the look's share: all of it, if no horse could have the
 * look without a new allele. */
double hs_most_mutated(const hs_herd_view_t *view, const hs_herd_look_t *look);

void hs_describe_mutation_headline(const hs_herd_view_t *view, hs_output_t to);
