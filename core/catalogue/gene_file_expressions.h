/* The expressions of the game's gene files, which become outcomes. */
#pragma once

#include "core/catalogue/registry.h"

bool hs_gene_file_expressions(hs_gene_t *gene, hs_catalogue_t *catalogue, GError **error);
