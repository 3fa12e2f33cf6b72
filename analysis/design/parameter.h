/* A gene that a design may change, and the founder table that it then has. */
#pragma once

#include "analysis/odds/diagram.h"
#include "analysis/odds/pool_tables.h"

typedef enum {
    HS_UNCHANGED,      /* as in the pool, with its strains' tables averaged */
    HS_PRUNED,         /* the same, without the pairs that hold an inactive allele */
    HS_HARDY_WEINBERG, /* the same allele shares, paired at random */
    HS_FITTED          /* the shares of its variants are free */
} hs_parameter_mode_t;

/* An allele, or a pair where only the founders matter. */
typedef struct {
    unsigned id;
    double start;       /* its share in the pool; 0 if the design would add it */
    bool active;        /* else its share is 0 */
    double sqrt_weight; /* the fit moves this, so that no share can go below 0 */
} hs_variant_t;

typedef struct {
    const hs_gene_t *gene;
    bool by_pair;
    hs_parameter_mode_t mode;
    GArray *variants;    /* hs_variant_t */
    GArray *original[2]; /* the pool's hs_pair_share_t, for mares and stallions */
    GArray *rounded;     /* NULL, or the rows to write, which then stand in for its variants */
} hs_parameter_t;

static inline hs_variant_t *
hs_variant_at(const hs_parameter_t *self, size_t index)
{
    return &g_array_index(self->variants, hs_variant_t, index);
}

/* Its variants are those that the pool holds. */
void hs_parameter_init(hs_parameter_t *self, const hs_pool_t *pool, const hs_gene_t *gene,
                       bool by_pair);
void hs_parameter_clear(hs_parameter_t *self);

/* Adds an inactive variant for each way of answering the diagram at `level` that it lacks. */
void hs_parameter_extend(hs_parameter_t *self, const hs_diagram_t *diagram, size_t level);

double hs_parameter_share(const hs_parameter_t *self, size_t variant);
/* Its squared Hellinger distance from the pool: 0 for no change, and at most 2. */
double hs_parameter_change(const hs_parameter_t *self);

/* The founders' hs_pair_share_t, without lethal pairs. If `bred`, a fitted gene's alleles are no
 * more common than living parents can make them. */
GArray *hs_parameter_rows(const hs_parameter_t *self, bool bred);

/* The rows in per cent, rounded to that many decimals, but with rare pairs kept to two digits. */
GArray *hs_rounded_rows(const hs_parameter_t *self, const GArray *rows, int decimals);

/* Adds to alleles[allele] its share of the copies in these rows. */
void hs_add_allele_shares(const GArray *rows, double *alleles);
/* The locus of the alleles in these rows. */
hs_lumped_locus_t hs_rows_locus(const hs_gene_t *gene, const GArray *rows);
