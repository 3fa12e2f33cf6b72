/* A test's name with its result, as labs print them: "Red Factor: E/e", "homozygous black". */
#pragma once

#include "core/spelling/pair_spelling.h"

/* As hs_spell_result, and also reads "N Cr", "N/Cr." and "Carrier (N/HRD)". */
bool hs_spell_cell(const hs_named_genes_t *subjects, const char *text, hs_parsed_pair_t *parsed,
                   GError **error);

/* Whether the word is a name or a dose, and so is to be read with the next if it can be. */
bool hs_opens_phrase(const hs_catalogue_t *catalogue, const char *word);

/* Appends the phrase's pairs to an array of hs_parsed_pair_t. */
bool hs_spell_phrase(const hs_catalogue_t *catalogue, const char *text, GArray *pairs,
                     GError **error);

/* For words that begin no whole phrase: sets an error and is true, if they begin with a name or a
 * dose. */
bool hs_explain_phrase(const hs_catalogue_t *catalogue, const char *text, GError **error);
