/* A folder of gene icons, with the backdrop that each needed. */
#pragma once

#include "analysis/answer.h"
#include "core/catalogue/catalogue.h"

/* Writes KEY.png in `folder`, which is made if need be, for each gene that shows, or for `only` if
 * that is not NULL. Adds a table and the list "icons" to the answer, and a finding for each gene
 * that claims to paint and has no icon. Without `replace`, nothing is written if any icon exists.
 */
bool hs_icons_write(const hs_catalogue_t *catalogue, const hs_gene_t *only, const char *folder,
                    const hs_sources_t *inputs, bool replace, hs_answer_t *answer,
                    GPtrArray *findings, GError **error);
