/* Loads the genes: the built-in ones, the game's gene files, and loci that only a pool names. */
#pragma once

#include "core/catalogue/lookup.h"
#include "core/catalogue/pair_table.h"

/* The built-in genes, those of any game that `sources` name, and the gene files at `paths`: files
 * or folders, NULL-ended, or NULL. `sources` may be NULL when `paths` is. */
hs_catalogue_t *hs_catalogue_load(const char *const *paths, hs_sources_t *sources,
                                  GPtrArray *findings, GError **error);

/* Reads a pair of the gene `key`, first adding a plain locus, or an allele of one, that is new. Its
 * allele 0 is the default, `n`. Load all pools before making rules about plain loci. */
const hs_gene_t *hs_catalogue_plain_pair(hs_catalogue_t *self, const char *key, const char *text,
                                         hs_pair_t *pair, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_catalogue_t, hs_catalogue_free)
