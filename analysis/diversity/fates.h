/* When herds lose an allele, and when it becomes the only one left. Shares are of living herds. */
#pragma once

#include "analysis/diversity/forces.h"
#include "analysis/diversity/survivors.h"
#include "core/text/estimate.h"

/* "lost" or "fixed". */
const char *hs_fate_word(hs_allele_fate_t fate);

/* Of a step, as it is and not rounded. */
uint32_t hs_fate_generation(const hs_herd_view_t *view, size_t step);
/* The share of herds in that state at a step; NaN if none lives, or the file cannot tell. */
hs_estimate_t hs_fate_by(const hs_herd_view_t *view, size_t allele, hs_allele_fate_t fate,
                         size_t step);

/* Whether the allele can come back once it is lost, or another once it is fixed. */
bool hs_fate_can_be_undone(const hs_herd_view_t *view, const hs_forces_t *forces,
                           const hs_gene_labels_t *gene, size_t allele, hs_allele_fate_t fate);

typedef struct {
    hs_estimate_t at_start, chance; /* at the view's first and last generations */
    bool can_be_undone;             /* there are then no times */
    bool unrecorded; /* nor if herds ended, and the file has too little of the others */
    /* The last generation's herds that came to it in between, and the generations in which they
     * did: their mean, and those by which half and nine tenths had. */
    double herds;
    hs_estimate_t mean, median, ninth_decile;
} hs_fate_times_t;

hs_fate_times_t hs_fate_times(hs_survivors_t *survivors, const hs_forces_t *forces,
                              const hs_gene_labels_t *gene, size_t allele, hs_allele_fate_t fate);
/* The share of herds that hold the allele and another. */
hs_estimate_t hs_fate_undecided(const hs_herd_view_t *view, size_t record, size_t allele);
