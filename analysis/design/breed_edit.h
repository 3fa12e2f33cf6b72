/* Changes to a breed file's tree that leave everything else in its place. */
#pragma once

#include "analysis/answer.h"
#include "core/pool/pool.h"

/* The pool's file with its old fields brought up to date. For `wild` and `plain`, a new breed named
 * after the file at `path`. Says what it did. */
hs_node_t *hs_breed_draft(const hs_catalogue_t *catalogue, const hs_pool_t *pool, const char *path,
                          hs_answer_t *answer);

/* Gives the breed these hs_pair_share_t weights for the gene, and takes it out of the strains. */
void hs_breed_set_pool(hs_node_t *breed, const hs_gene_t *gene, const GArray *rows);
