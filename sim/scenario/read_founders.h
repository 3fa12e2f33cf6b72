/* Where a herd's founders come from: a pool, a mix of pools, or a list of horses. */
#pragma once

#include "sim/scenario/reader.h"

/* All founders are read before any selector, because pools bring new genes and alleles. */
bool hs_read_founders(hs_reader_t *self, const hs_node_t *node, hs_herd_t *herd, GError **error);
