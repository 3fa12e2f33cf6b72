/* What differs between the genes of two games. */
#pragma once

#include "analysis/compare/changes.h"
#include "core/catalogue/catalogue.h"

/* Adds to `changes`. Returns the keys of the genes that differ, borrowed. */
GPtrArray *hs_compare_genes(GArray *changes, hs_catalogue_t *const games[2]);
