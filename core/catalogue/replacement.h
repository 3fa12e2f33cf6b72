/* A jar's gene file in the place of a built-in gene. */
#pragma once

#include "core/catalogue/registry.h"

/* Sex, the eyes and the body stats have rules of their own, which no gene file can give. */
bool hs_gene_is_replaceable(const hs_gene_t *built_in);

/* Gives the gene what its `replaces` knows and a gene file has no field for: names, health, and how
 * its outcomes look. The built-in genes before it must be defined. */
void hs_gene_inherit(hs_gene_t *gene, hs_catalogue_t *catalogue);
