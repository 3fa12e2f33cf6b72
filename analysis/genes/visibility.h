/* Can the gene be seen? Of a pool's founders that express a gene, how many show it once everything
 * above it has been painted, and what hides it on the others. */
#pragma once

#include "analysis/answer.h"
#include "core/pool/pool.h"
#include "core/progress.h"

/* Founders painted for each gene, unless the caller wants more. */
enum { HS_VISIBILITY_HORSES = 200 };

/* Adds a heading, sentences and a table to `answer`, and the list "visibility" to `data`, which is
 * a map in the answer's data. A gene that shows on fewer than half is added to `findings`, which
 * may be NULL. Only founders that express a gene are drawn, so a rare gene costs no more than a
 * common one. The result is the same on any number of threads. */
void hs_visibility_answer(const hs_catalogue_t *catalogue, const hs_pool_t *pool, size_t horses,
                          uint64_t seed, hs_progress_t *progress, hs_answer_t *answer,
                          hs_node_t *data, GPtrArray *findings);

typedef struct {
    const hs_gene_t *gene; /* NULL: the gene did too little to the coat under it */
    double horses;
} hs_hider_t;

typedef struct {
    const hs_gene_t *gene;
    size_t horses; /* painted; 0 for a gene without a painter */
    size_t seen;
    GArray *hiders; /* hs_hider_t, the commonest first */
} hs_visibility_t;

/* An hs_visibility_t, in paint order, for each gene that claims to paint some founder. */
GArray *hs_visibility_measure(const hs_catalogue_t *catalogue, const hs_pool_t *pool, size_t horses,
                              uint64_t seed, hs_progress_t *progress);
