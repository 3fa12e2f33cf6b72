/* What a designer sets outright: a breed's labels, stats and bands. Each of these edits the tree of
 * a breed file, and adds an item to the answer for each thing that it sets. */
#pragma once

#include <herdsim/analysis.h>

#include "analysis/answer.h"
#include "core/pool/pool.h"

/* Whether the options set anything. */
bool hs_has_settings(const hs_design_options_t *options);

bool hs_set_labels(hs_node_t *breed, const hs_design_options_t *options, hs_answer_t *answer,
                   GError **error);
bool hs_set_stats(hs_node_t *breed, const hs_catalogue_t *catalogue,
                  const hs_design_options_t *options, hs_answer_t *answer, GError **error);
/* `pool` is the breed as read, whose genes tell which of them a band without a gene is for. */
bool hs_set_bands(hs_node_t *breed, const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                  const char *const *bands, hs_answer_t *answer, GError **error);
