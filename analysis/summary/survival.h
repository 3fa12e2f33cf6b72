/* What becomes of the alleles that `survival` selects. */
#pragma once

#include "analysis/summary/output.h"

typedef struct {
    const hs_gene_t *gene;
    hs_allele_t allele;
    double weight; /* how much it is worth telling */
} hs_selected_allele_t;

/* Whether the herd's `survival` ever reads the gene. */
bool hs_view_survival_reads(const hs_herd_view_t *view, const hs_gene_t *gene);

/* hs_selected_allele_t: for the two selected genes that move most in any of the herds, the allele
 * that shows it best. Genes that mutate from one named allele to another are told with that. */
GArray *hs_selected_alleles(const hs_herd_view_t *views, size_t count);

void hs_describe_survival_headline(const hs_herd_view_t *view, hs_answer_t *answer);
