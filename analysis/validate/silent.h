/* Genes that a breed carries and can never show. */
#pragma once

#include "analysis/validate/review.h"

/* `pools` holds the nodes that give genes their pairs. */
void hs_review_silent_genes(hs_review_t *self, const GPtrArray *pools);
