/* A scenario's `mutation`. Internal. */
#pragma once

#include "sim/scenario/reader.h"

/* It may add alleles to the scenario's own loci, so it comes after the pools and before the rules.
 */
bool hs_read_mutation(hs_reader_t *self, const hs_node_t *node, GError **error);
