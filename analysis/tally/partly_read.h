/* What horses such as E_ add to a gene's figures. */
#pragma once

#include "analysis/tally/gene_tests.h"

/* Replaces the alleles' figures, which were those of the fully read horses, and sets `classes_p`.
 */
void hs_estimate_with_partly_read(hs_gene_tests_t *self, double confidence);

/* Sorts the gene's pairs into the classes that the table tells apart, and counts their horses. */
void hs_sort_into_classes(hs_gene_tests_t *self);

/* "E/e", or "E/_" for a class of several pairs. Free with g_free. */
char *hs_class_text(const hs_gene_tests_t *self, size_t class);
/* The sum over a class's pairs. */
double hs_class_sum(const hs_gene_tests_t *self, const double *by_pair, size_t class);
