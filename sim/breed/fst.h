/* Weir and Cockerham's (1984) parts of the variance, from which Fst and Fis follow. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Sums over one herd and all its alleles, in one replicate. */
typedef struct {
    double horses;
    double squared_copies; /* of each allele */
    double heterozygotes;  /* each counts once for each of its two alleles */
} hs_fst_herd_t;

/* The variances between herds, between horses within herds, and within horses. */
typedef struct {
    double a, b, c;
    bool compared; /* two herds or more had horses; otherwise `a` is 0 and says nothing */
} hs_fst_parts_t;

/* `pooled_squares` is the sum over alleles of the square of their copies in all herds together.
 * Herds without horses are left out; if no herd has two horses, all parts are 0. */
hs_fst_parts_t hs_fst_parts(const hs_fst_herd_t *herds, size_t num_herds, size_t num_genes,
                            double pooled_squares);
