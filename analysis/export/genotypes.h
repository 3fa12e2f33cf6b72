/* The final horses of every point, gathered for files that name all their genes, alleles or horses
 * before the first genotype. */
#pragma once

#include "analysis/export/rows.h"

/* One herd of one replicate. */
typedef struct {
    const char *name, *family; /* see horse_names.h */
    size_t first, end;         /* horses */
    size_t first_mare;
} hs_final_herd_t;

typedef struct {
    const hs_gene_t *gene;
    GArray *pairs; /* hs_pair_t, by horse */
} hs_gene_column_t;

typedef struct hs_genotypes {
    GArray *columns; /* hs_gene_column_t */
    GArray *herds;
    GArray *numbers; /* doubles, by horse: its id in the pedigree, or without one its place */
    GStringChunk *names;
} hs_genotypes_t;

hs_genotypes_t *hs_genotypes_new(void);
void hs_genotypes_free(hs_genotypes_t *self);

/* Adds a point to the rows' `genotypes`. */
hs_exporter_t hs_gather_genotypes;

/* Whether there are any to write. If not, the export fails. */
bool hs_genotypes_check(hs_rows_t *rows);
void hs_write_genepop(hs_rows_t *rows);
void hs_write_vcf(hs_rows_t *rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_genotypes_t, hs_genotypes_free)
