/* Chances in words, as `odds` and `cross` both give them. */
#pragma once

#include "analysis/answer.h"
#include "analysis/odds/odds.h"
#include "core/catalogue/selector.h"

/* How many independent tries give at least that chance of a success; infinite if none do. */
double hs_tries_needed(double share, double chance);
hs_phrase_t hs_tries_text(double tries);
/* The same of tries that may be simulated: "about 23,000". */
hs_phrase_t hs_about_tries_text(hs_estimate_t tries);
/* Records the tries that give an even and a 95% chance; null where they are infinite, or if
 * `needed` is NULL. */
void hs_record_tries(hs_answer_t *answer, hs_estimate_t share, const hs_estimate_t needed[2]);

/* Says how many `things` ("foal") give an even and a 95% chance of a match, after `verb`. */
void hs_describe_tries(hs_answer_t *answer, hs_estimate_t share, const char *verb,
                       const char *thing);
/* Adds `probability`, its standard error, `exact`, `low` and `high`. */
void hs_record_chance(hs_node_t *map, hs_chance_t chance);
/* "between 11.8% and 12.7%": its interval, widened to the digits that are known. */
hs_phrase_t hs_interval_text(hs_chance_t chance);

void hs_describe_notes(hs_answer_t *answer, const hs_selector_t *selector);
/* Says the selector's notes, and records its text and words under `key`. */
void hs_describe_selector(hs_answer_t *answer, const char *key, const hs_selector_t *selector);

/* Says which of the genes in `reads`, by index, are plain loci. */
void hs_describe_plain_loci(hs_answer_t *answer, const hs_catalogue_t *catalogue,
                            const bool *reads);
