/* The founder tables of our own gene format. */
#pragma once

#include "core/catalogue/registry.h"

bool hs_gene_read_founders(hs_gene_t *gene, const hs_catalogue_t *catalogue, GError **error);
