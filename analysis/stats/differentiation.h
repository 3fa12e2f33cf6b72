/* Whether groups of horses differ at a gene by more than luck explains. Whole horses are compared,
 * not copies, so inbreeding within the groups does not mislead it. */
#pragma once

#include "core/catalogue/gene.h"

/* The p-value. Each group has its horses by hs_pair_t; at an X-linked gene only mares count. NaN
 * unless two groups have horses, and those two alleles.
 *
 * Up to 5,000 horses are dealt among the groups at random, from `seed`. For more, or where that
 * could not show how small p is, each allele gets a chi-square test of the groups that are large
 * enough and Fisher's test of each other group, and Bonferroni's rule joins them. */
double hs_differentiation_test(const hs_gene_t *gene, const uint64_t *const *groups,
                               size_t num_groups, uint64_t seed);
