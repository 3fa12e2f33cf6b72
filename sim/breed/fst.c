#include "sim/breed/fst.h"

/* The three parts are linear in each allele's p(1 - p), variance of p and share of heterozygotes,
 * so those can be summed over alleles first. */
hs_fst_parts_t
hs_fst_parts(const hs_fst_herd_t *herds, size_t num_herds, size_t num_genes, double pooled_squares)
{
    double r = 0;
    double horses = 0;
    double squared_sizes = 0;
    double weighted_squares = 0;
    double heterozygotes = 0;
    for (const hs_fst_herd_t *herd = herds; herd < herds + num_herds; herd++) {
        if (herd->horses > 0) {
            r++;
            horses += herd->horses;
            squared_sizes += herd->horses * herd->horses;
            weighted_squares += herd->squared_copies / (4 * herd->horses);
            heterozygotes += herd->heterozygotes;
        }
    }
    if (horses <= r) {
        return (hs_fst_parts_t){ 0 };
    }
    double n = horses / r;
    double n_c = (horses - squared_sizes / horses) / (r - 1);
    double p_squared = pooled_squares / (4 * horses * horses);
    double s_squared = r > 1 ? (weighted_squares - horses * p_squared) / ((r - 1) * n) : 0;
    double h = heterozygotes / horses;
    double within = (double) num_genes - p_squared - (r - 1) / r * s_squared;
    return (hs_fst_parts_t){
        .a = r > 1 ? n / n_c * (s_squared - (within - h / 4) / (n - 1)) : 0,
        .b = n / (n - 1) * (within - (2 * n - 1) / (4 * n) * h),
        .c = h / 2,
        .compared = r > 1,
    };
}
