#include <math.h>

#include "analysis/stats/binomial.h"
#include "analysis/stats/fit.h"
#include "analysis/stats/hardy_weinberg.h"
#include "core/input_limits.h"

/* Whether there are some horses, and not more than can be counted. */
static bool
is_sample(const uint64_t *counts, size_t num_classes)
{
    double total = 0;
    for (size_t i = 0; i < num_classes; i++) {
        total += (double) counts[i];
    }
    return total > 0 && total <= HS_MAX_COUNTED;
}

double
hs_binomial_p_value(uint64_t count, uint64_t total, double chance)
{
    return is_sample(&total, 1) && count <= total && chance >= 0 && chance <= 1
               ? hs_binomial_test(count, total, chance)
               : NAN;
}

hs_interval_t
hs_binomial_interval(uint64_t count, uint64_t total, double confidence)
{
    return is_sample(&total, 1) && count <= total && confidence > 0 && confidence < 1
               ? hs_clopper_pearson((double) count, (double) total, 1 - confidence)
               : (hs_interval_t){ NAN, NAN };
}

double
hs_goodness_of_fit_p_value(const uint64_t *counts, const double *weights, size_t num_classes)
{
    double total = 0;
    for (size_t i = 0; i < num_classes; i++) {
        total += weights[i] >= 0 ? weights[i] : NAN;
    }
    return is_sample(counts, num_classes) && isnormal(total)
               ? hs_fit_test(counts, weights, num_classes)
               : NAN;
}

double
hs_hardy_weinberg_p_value(const uint64_t *genotypes, size_t num_alleles)
{
    hs_pair_sample_t sample = { num_alleles, genotypes, NULL };
    return num_alleles <= HS_MAX_ALLELES &&
                   is_sample(genotypes, num_alleles * (num_alleles + 1) / 2)
               ? exp(hs_hardy_weinberg(&sample, HS_HWE_MAX_STEPS, 1).log_p)
               : NAN;
}
