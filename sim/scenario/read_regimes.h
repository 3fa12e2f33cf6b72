/* A herd's size and breeding rules, and the events that change them. */
#pragma once

#include "sim/scenario/reader.h"

bool hs_read_regimes(hs_reader_t *self, const hs_node_t *node, uint32_t index, GError **error);
/* How many of so many founders are stallions, at the share that the herd's `stallions` gives. */
bool hs_read_founder_stallions(const hs_node_t *herd, uint32_t founders, uint32_t *stallions,
                               GError **error);
