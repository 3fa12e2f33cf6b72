/* What mutation has brought to a herd. */
#pragma once

#include "analysis/summary/output.h"

void hs_describe_mutation_headline(const hs_herd_view_t *view, hs_output_t to);
