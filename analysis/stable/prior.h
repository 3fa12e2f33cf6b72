/* What a pool says of a horse without parents, before anything is known of it. */
#pragma once

#include "analysis/odds/associations.h"
#include "core/pool/foreign.h"

/* A gene among the founders of one sex. */
typedef struct {
    /* Shared with the genes that it is associated with, which are independent within a component,
     * such as a strain. NULL for a gene that is drawn by itself. */
    hs_mixture_t *mixture;
    size_t locus;   /* in the mixture */
    double *shares; /* by pair, among all */
} hs_gene_prior_t;

typedef struct {
    size_t num_genes;
    hs_gene_prior_t *of[2]; /* mares and stallions, by gene index */
    bool loosened;          /* some associated genes were too many, and are drawn by themselves */
} hs_prior_t;

/* `kept` is as for hs_pool_ungrouped. */
hs_prior_t *hs_prior_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, const bool *kept);
void hs_prior_free(hs_prior_t *self);

/* Sets shares[pair] within a component of the mixture, or for SIZE_MAX among all founders. If
 * `widened`, foreign pairs are admitted. */
void hs_prior_shares(const hs_gene_prior_t *self, const hs_gene_t *gene, size_t component,
                     bool widened, double *shares);
