/* What a design does to a gene, in words. */
#pragma once

#include "analysis/answer.h"
#include "analysis/design/lever.h"

/* `rows` are the weights that replace the gene's tables in `pool`. The numbers go in `entry`. */
void hs_tell_change(const hs_pool_t *pool, const hs_lever_t *lever, GArray *rows, hs_node_t *entry,
                    hs_answer_t *answer);
