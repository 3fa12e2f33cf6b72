/* Single horses in the results file. */
#pragma once

#include "sim/results/sink.h"

/* The sample, the pedigree and the last generation's horses, as far as this generation has them.
 * The file keeps the batch's first `kept` replicates. */
void hs_record_horses(hs_sink_t *sink, const hs_batch_t *batch, uint32_t kept);
