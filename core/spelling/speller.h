/* Reads many spellings from one source. It remembers each word, and notices when the source uses a
 * name in two senses. */
#pragma once

#include "core/spelling/genotype.h"

typedef struct hs_speller hs_speller_t;

/* Borrows both; `findings` may be NULL. */
hs_speller_t *hs_speller_new(const hs_catalogue_t *catalogue, GPtrArray *findings);
/* Adds one warning for all the unknown genes that it met. */
void hs_speller_free(hs_speller_t *self);

/* Adds what the text says of a horse to `genotype`. */
bool hs_speller_horse(hs_speller_t *self, const char *text, hs_genotype_t *genotype,
                      GError **error);
/* Reads a test's result into a pair for each of its subjects. */
bool hs_speller_result(hs_speller_t *self, const hs_named_genes_t *subjects, const char *text,
                       hs_parsed_pair_t *parsed, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_speller_t, hs_speller_free)
