/* The per-copy values of the game's gene files. */
#pragma once

#include "core/catalogue/registry.h"

/* The declared knobs, then those that layers hold as {"min", "max"}. */
bool hs_gene_file_knobs(hs_gene_t *gene, GError **error);
