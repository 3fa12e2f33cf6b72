/* The numbers of a table's tally, for programs. */
#pragma once

#include "analysis/tally/gene_tests.h"

void hs_tally_add_data(hs_node_t *data, const hs_table_counts_t *counts, const GArray *genes,
                       size_t num_tests, const hs_tally_request_t *options);
