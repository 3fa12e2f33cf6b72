/* Finds one gene by its name, or says what may have been meant. */
#pragma once

#include "core/catalogue/registry.h"

/* By any name that hs_catalogue_resolve (names.h) takes; NULL unless that is one gene. */
const hs_gene_t *hs_catalogue_lookup(const hs_catalogue_t *self, const char *key);
/* As hs_catalogue_lookup, with an error that suggests the nearest key. */
const hs_gene_t *hs_catalogue_require(const hs_catalogue_t *self, const char *key, GError **error);
/* The key of a known gene that `key` is probably a slip for, or NULL. */
const char *hs_catalogue_near_miss(const hs_catalogue_t *self, const char *key);
