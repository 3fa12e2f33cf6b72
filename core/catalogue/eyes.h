/* The game overwrites eye loci from coat genes. That is not simulated, so where it could happen the
 * eye loci's results would be wrong, and are withheld. */
#pragma once

#include "core/catalogue/catalogue.h"

/* The first gene that can overwrite eyes, or NULL, when gene g may hold pair p if
 * possible[g->index][p]. */
const hs_gene_t *hs_eye_overwriter(const hs_catalogue_t *catalogue, bool *const *possible);

/* An error with the reason if `overwriter` is not NULL and the rule reads an eye locus. */
bool hs_eyes_allow(const hs_catalogue_t *catalogue, const hs_gene_t *overwriter,
                   const hs_rule_t *rule, GError **error);

/* The reason, as a sentence. Free with g_free. */
char *hs_eyes_reason(const hs_gene_t *overwriter);
