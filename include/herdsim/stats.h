/* The exact tests behind the answers, for counts of unrelated horses. They need no context, any
 * thread may call them, and arguments that make no sense give NaN. */
#pragma once

#include "context.h"

HS_BEGIN_PUBLIC

typedef struct {
    double low, high;
} hs_interval_t;

/* The two-sided p-value of `count` in `total`, when each has that chance. */
double hs_binomial_p_value(uint64_t count, uint64_t total, double chance);
/* The Clopper-Pearson interval for that chance, at a confidence such as 0.95. */
hs_interval_t hs_binomial_interval(uint64_t count, uint64_t total, double confidence);
/* The p-value of counts by class against the classes' weights, which may have any total. It is
 * sound however rare a class is. */
double hs_goodness_of_fit_p_value(const uint64_t *counts, const double *weights,
                                  size_t num_classes);
/* The p-value of random pairing at an autosomal gene of up to 128 alleles. `genotypes` has the
 * horses with 0/0, 0/1, 1/1, 0/2, 1/2, 2/2 and so on, in the order of VCF. A table too large to
 * enumerate is compared with 20,000 random ones, the same on every call. */
double hs_hardy_weinberg_p_value(const uint64_t *genotypes, size_t num_alleles);

HS_END_PUBLIC
