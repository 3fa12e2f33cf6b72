/* How many of a herd's horses can owe their genes to one ancestor. */
#pragma once

#include "sim/model/model.h"

/* Sets reads[gene->index] for each gene that the check looks at. */
void hs_check_genes(const hs_check_t *check, const hs_catalogue_t *catalogue, bool *reads);

/* A generous bound on the chance that a horse of the check descends from any one given ancestor, at
 * the genes that the check reads. It is 0 where the horses are independent, and 1 where one
 * ancestor can shape the whole herd. A wild pack counts as one ancestor. Of `totals` it reads the
 * foals that were sold and lost; the check looks at `most_horses` in a herd. */
double hs_family_share(const hs_model_t *model, hs_totals_t totals, const hs_check_t *check,
                       double most_horses);
