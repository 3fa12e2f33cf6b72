/* Which genes a breeder's word is about, when it does not name them: "nCr", "EeAa". */
#pragma once

#include "core/spelling/pair_spelling.h"

/* Appends the word's pairs to an array of hs_parsed_pair_t. Natural coat genes come before the
 * others, and the game's own tokens before other names; a word that is still ambiguous is an error.
 * In the game's `short_form`, a leading n is always a plain allele, even in "nd1". */
bool hs_parse_word(const hs_catalogue_t *catalogue, const char *word, bool short_form,
                   GArray *pairs, GPtrArray *findings, GError **error);
