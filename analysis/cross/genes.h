/* The foals of a mating, gene by gene. */
#pragma once

#include "analysis/answer.h"
#include "analysis/cross/parents.h"

/* Whether the gene is always written, or is not default/default in every foal. */
bool hs_foals_hold(const hs_odds_t *foals, const hs_gene_t *gene);

/* Gives the pairs and outcomes of each gene that the foals hold. With a `source`, such as "The
 * pool", the genes that `in_words` does not mark, by index, are put down to it, recorded and only
 * counted. */
void hs_describe_foal_genes(const hs_mating_t *mating, const bool *in_words, const char *source,
                            hs_answer_t *answer);
