/* What besides drift moves the genes of one herd. */
#pragma once

#include "analysis/summary/view.h"

typedef struct {
    bool open;                   /* it takes parents from outside once it has started */
    bool selected[HS_MAX_GENES]; /* by gene index: its pairs affect who lives or breeds */
    hs_allele_set_t brought;     /* by mutation, carrots or overwritten eyes */
} hs_forces_t;

/* Free with g_free. */
hs_forces_t *hs_forces(const hs_herd_view_t *view);
/* Whether a herd that has lost the allele, given by its name, can get it back. */
bool hs_forces_bring(const hs_forces_t *self, const hs_gene_t *gene, const char *allele);
/* Whether nothing selects the gene or brings in its alleles, migrants apart. */
bool hs_forces_spare(const hs_forces_t *self, const hs_gene_t *gene);
