/* Roughly what becomes of an allele in a herd of a given size: the Wright-Fisher chain at the
 * herd's effective size, averaged over the founders' draw. */
#pragma once

#include "analysis/odds/odds.h"
#include "analysis/odds/wright_fisher.h"

typedef struct {
    uint64_t mares, stallions;
} hs_stud_t;

/* The number of horses of an ideal herd that drifts as fast. */
double hs_effective_size(hs_stud_t stud, bool x_linked);

/* About how many multiplications hs_allele_drift takes at most. */
double hs_drift_work(hs_stud_t stud, uint64_t generation);

/* `founders` is of generation 0. Only `lost` and `fixed` are set. */
hs_drifted_t hs_allele_drift(hs_odds_t *founders, const hs_gene_t *gene, hs_allele_t allele,
                             hs_stud_t stud, uint64_t generation);
