/* The foals of a mating, gene by gene. */
#pragma once

#include "analysis/answer.h"
#include "analysis/odds/exact.h"

/* Gives the pairs and outcomes of each gene that is not default/default in every foal. With
 * `in_words`, by gene index, the genes that it does not mark are recorded and only counted. */
void hs_describe_foal_genes(hs_odds_t *foals, const bool *in_words, hs_answer_t *answer);
