/* What a design does to a gene, in words. */
#pragma once

#include "analysis/answer.h"
#include "analysis/design/parameter.h"

/* Its rounded rows replace the gene's tables in `pool`. The numbers go in `entry`. */
void hs_describe_change(const hs_pool_t *pool, const hs_parameter_t *parameter, hs_node_t *entry,
                        hs_answer_t *answer);
