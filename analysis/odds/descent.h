/* Follows associated genes down the generations of a very large herd. */
#pragma once

#include "analysis/odds/mixture.h"

typedef enum { HS_CONCEIVED, HS_ALIVE } hs_stage_t;

/* Sets foals[stallion] to the horses `generations` (at least 1) after these gametes were shed, at
 * the loci that are asked about and maybe the others. False if that is too much work. */
bool hs_descend(hs_mixture_t *eggs, hs_mixture_t *sperm, uint64_t generations, hs_stage_t stage,
                hs_mixture_t *foals[2]);

/* The same from a table of all haplotypes. Its work does not grow from one generation to the next,
 * but is the square of their number. */
void hs_descend_by_haplotype(const hs_mixture_t *eggs, const hs_mixture_t *sperm,
                             uint64_t generations, hs_stage_t stage, hs_mixture_t *foals[2]);

/* How many pairs of haplotypes it would handle in each generation, and in all. */
double hs_haplotype_pairs(const hs_mixture_t *gametes);
double hs_haplotype_work(const hs_mixture_t *gametes, uint64_t generations);
