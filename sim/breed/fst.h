/* Weir and Cockerham's (1984) Fst, from the autosomal genes of several herds. */
#pragma once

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
} hs_fst_parts_t;

/* `pooled_squares` is the sum over alleles of the square of their copies in all herds together.
 * Herds without horses are left out; with fewer than two left, all parts are 0. */
hs_fst_parts_t hs_fst_parts(const hs_fst_herd_t *herds, size_t num_herds, size_t num_genes,
                            double pooled_squares);
