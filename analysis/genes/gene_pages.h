/* The catalogue as a designer reads it. Each adds the list "genes" to the answer's data. */
#pragma once

#include "analysis/answer.h"
#include "core/catalogue/catalogue.h"

/* Every gene, in code order. */
void hs_genes_list(const hs_catalogue_t *catalogue, hs_answer_t *answer);
/* The genes that paint, with the last painted first. */
void hs_genes_stack(const hs_catalogue_t *catalogue, hs_answer_t *answer);
/* Every colour, marking and part that can be seen, as the list "looks" in place of "genes". */
void hs_genes_looks(const hs_catalogue_t *catalogue, hs_answer_t *answer);
/* One gene, or `base`, `colour` or `look`. */
bool hs_genes_page(const hs_catalogue_t *catalogue, const char *key, hs_answer_t *answer,
                   GError **error);

/* Adds a gene's key, name, priority, phase, family and alleles to a JSON list. */
hs_node_t *hs_json_gene(hs_node_t *list, const hs_gene_t *gene);
