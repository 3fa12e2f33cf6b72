/* The sums over all replicates, as the shares and counts that the file holds. */
#pragma once

#include "sim/results/sink.h"

void hs_write_totals(hs_sink_t *sink, hs_totals_t totals, int threads);
