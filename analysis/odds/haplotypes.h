/* Random mating as a recursion on haplotype frequencies. Its work does not grow from one generation
 * to the next, but is the square of the number of haplotypes. */
#pragma once

#include "analysis/odds/mixture.h"

/* Linkage disequilibrium halves each generation, so after this many it is lost in rounding. */
enum { HS_DISEQUILIBRIUM_LASTS = 64 };

/* The `survival` that reads some of their loci, or NULL. */
const GArray *hs_gametes_survival(const hs_mixture_t *gametes);

/* As hs_descendants_of_gametes, however much work it is. */
hs_by_sex_t hs_descendants_by_haplotype(hs_by_sex_t gametes, uint64_t generations,
                                        hs_stage_t stage);
