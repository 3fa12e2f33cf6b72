/* How many of a table's horses hold each pair. */
#pragma once

#include "core/catalogue/catalogue.h"

typedef struct {
    const hs_gene_t *gene;
    uint64_t *pairs;  /* by pair: the horses with both alleles read */
    uint64_t horses;  /* their sum */
    uint64_t partial; /* horses with one allele read */
    uint64_t assumed; /* horses counted as plain because their code leaves the gene out */
    /* By allele: a column such as "cream" tests for one variant, and calls the others plain. */
    bool untested[HS_MAX_ALLELES];
} hs_gene_count_t;

typedef struct {
    uint64_t horses, mares, stallions;
    size_t num_genes;
    hs_gene_count_t *genes; /* those that the table names, but for sex, in the catalogue's order */
    char **ignored_columns;
} hs_census_t;

hs_census_t *hs_census_read(const hs_catalogue_t *catalogue, const char *text, const char *path,
                            GPtrArray *findings, GError **error);
void hs_census_free(hs_census_t *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_census_t, hs_census_free)
