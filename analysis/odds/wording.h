/* Chances in words, as `odds` and `cross` both give them. */
#pragma once

#include "analysis/answer.h"
#include "analysis/odds/odds.h"
#include "core/catalogue/selector.h"

/* How many independent tries give at least that chance of a success; infinite if none do. */
double hs_tries_needed(double share, double chance);
hs_phrase_t hs_tries_text(double tries);
/* Records the tries that give an even and a 95% chance; null where they are infinite. */
void hs_record_tries(hs_answer_t *answer, double share, double even, double sure);

/* Says how many `things` ("foal") give an even and a 95% chance of a match, after `verb`. */
void hs_describe_tries(hs_answer_t *answer, double share, const char *verb, const char *thing);

void hs_describe_notes(hs_answer_t *answer, const hs_selector_t *selector);
/* Says the selector's notes, and records its text and words under `key`. */
void hs_describe_selector(hs_answer_t *answer, const char *key, const hs_selector_t *selector);

/* Says which of the genes in `reads`, by index, are plain loci. */
void hs_describe_plain_loci(hs_answer_t *answer, const hs_catalogue_t *catalogue,
                            const bool *reads);
