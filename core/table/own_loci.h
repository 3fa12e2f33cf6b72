/* Own loci: genes with a prefix of their own, made by naming their pairs. */
#pragma once

#include "core/table/table.h"

/* Whether the key has such a prefix, and no gene file gives it rules. */
bool hs_is_own_locus(const hs_catalogue_t *catalogue, const char *key);
/* Makes the locus and alleles of each `mymod.x=A/a` in the text, so that it can then be parsed. */
bool hs_declare_own_loci(hs_catalogue_t *catalogue, const char *text, GError **error);
/* The same for a CSV table's cells, and for each column of pairs that is headed `mymod.x` or is
 * said to hold it. */
bool hs_declare_table_loci(hs_horse_table_t *table, hs_catalogue_t *catalogue, GError **error);
