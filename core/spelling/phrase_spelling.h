/* A test's name with its result, as labs print them: "Red Factor: E/e", "homozygous black". */
#pragma once

#include "core/spelling/pair_spelling.h"

/* As hs_parse_result, and also reads "N/Cr.", "Carrier (N/HRD)" and, if asked, "N Cr". */
bool hs_parse_annotated_result(const hs_named_genes_t *genes, const char *text,
                               bool space_for_slash, hs_parsed_pair_t *parsed, GError **error);

/* Whether the word is a name or a dose, and so is to be read with the next if it can be. */
bool hs_opens_phrase(const hs_catalogue_t *catalogue, const char *word);

/* Appends the phrase's pairs to an array of hs_parsed_pair_t. */
bool hs_parse_phrase(const hs_catalogue_t *catalogue, const char *text, GArray *pairs,
                     GError **error);

/* For words that begin no whole phrase: sets an error and is true, if they begin with a name or a
 * dose. */
bool hs_explain_phrase(const hs_catalogue_t *catalogue, const char *text, GError **error);
