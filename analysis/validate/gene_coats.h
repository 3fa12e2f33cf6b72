/* On which of the usual coats each outcome of a gene can be seen, found by painting them. */
#pragma once

#include "analysis/answer.h"
#include "core/catalogue/registry.h"

/* Adds an item for each outcome that paints, and the list "coats" to `data`. Returns how many of
 * them can be seen on none. */
size_t hs_describe_gene_coats(const hs_catalogue_t *catalogue, const hs_gene_t *gene, uint64_t seed,
                              hs_answer_t *answer, hs_node_t *data);
