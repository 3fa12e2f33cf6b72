/* The copies that the painted foals of two horses have from them. */
#pragma once

#include "analysis/paint/sheet.h"
#include "core/spelling/genotype.h"

typedef struct {
    const hs_genotype_t *genotype;
    const hs_epigenome_code_t *given; /* from its file, or NULL */
    bool fresh_values;                /* by a carrot, so that it passes none on */
} hs_painted_parent_t;

/* Gives each horse of the sheet one copy of each parent's. What a parent's file leaves out is drawn
 * once for all its foals, as for a horse of `pool`, which may be NULL. */
void hs_foals_inherit(hs_sheet_t *foals, const hs_catalogue_t *catalogue,
                      const hs_painted_parent_t parents[2], const hs_pool_t *pool, uint64_t seed);
