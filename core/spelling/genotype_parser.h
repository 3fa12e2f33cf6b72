/* Parses the genotypes of one source, however they are written. It caches each word, and notices
 * when the source uses a name in two senses. */
#pragma once

#include "core/spelling/genotype.h"

typedef struct hs_genotype_parser hs_genotype_parser_t;

/* Borrows both; `findings` may be NULL. */
hs_genotype_parser_t *hs_genotype_parser_new(const hs_catalogue_t *catalogue, GPtrArray *findings);
/* Adds one warning for all the unknown genes that it met. */
void hs_genotype_parser_free(hs_genotype_parser_t *self);

/* Adds what the text says of a horse to `genotype`. */
bool hs_parse_horse(hs_genotype_parser_t *self, const char *text, hs_genotype_t *genotype,
                    GError **error);
/* Reads a test's result into a pair for each of its genes. */
bool hs_parse_test_result(hs_genotype_parser_t *self, const hs_named_genes_t *genes,
                          const char *text, hs_parsed_pair_t *parsed, GError **error);

/* One horse by itself. The words "mare" and "stallion" give the sex. An ambiguous word is an error
 * that lists what it could mean. */
bool hs_genotype_parse(hs_genotype_t *self, const hs_catalogue_t *catalogue, const char *text,
                       GPtrArray *findings, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_genotype_parser_t, hs_genotype_parser_free)
