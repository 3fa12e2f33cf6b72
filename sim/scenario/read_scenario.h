/* The top of a scenario: its settings, and its herds in the order that their parts must be read. */
#pragma once

#include "sim/scenario/reader.h"

bool hs_check_scenario_fields(const hs_node_t *root, GError **error);
hs_scenario_t *hs_read_scenario(hs_reader_t *self, GError **error);
