/* Says which gene each locus of a Genepop or GenAlEx file is, and which allele each code. */
#pragma once

#include "core/table/marker_file.h"

/* Gives each locus that is not ignored its genes, and its alleles their names in those, by the
 * title's legend. A locus that is no known gene is added to the catalogue as a plain one. */
bool hs_match_loci(hs_marker_file_t *file, hs_catalogue_t *catalogue, GError **error);
