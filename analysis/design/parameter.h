/* A gene that a design may change, and the founder table that it then has. */
#pragma once

#include "analysis/odds/parts.h"

typedef enum {
    HS_AS_IS,    /* as in the pool, with its strains' tables averaged */
    HS_BALANCED, /* the same allele shares, paired at random */
    HS_MOVED
} hs_setting_t;

/* An allele, or a pair where only the founders matter. */
typedef struct {
    unsigned id;
    double start; /* its share in the pool; 0 if the design would add it */
    bool open;    /* else its share is 0 */
    double root;  /* its share goes as the square of this */
} hs_parameter_item_t;

typedef struct {
    const hs_gene_t *gene;
    bool by_pair;
    hs_setting_t setting;
    GArray *items;   /* hs_parameter_item_t */
    GArray *kept[2]; /* hs_pair_share_t, for mares and stallions */
} hs_parameter_t;

static inline hs_parameter_item_t *
hs_parameter_item(const hs_parameter_t *self, size_t index)
{
    return &g_array_index(self->items, hs_parameter_item_t, index);
}

/* Its items are those that the pool holds. */
void hs_parameter_init(hs_parameter_t *self, const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                       const hs_gene_t *gene, bool by_pair);
void hs_parameter_clear(hs_parameter_t *self);

/* Adds, closed, one item for each way of answering the diagram at `level` that it lacks. */
void hs_parameter_offer(hs_parameter_t *self, const hs_diagram_t *diagram, size_t level);

double hs_parameter_share(const hs_parameter_t *self, size_t item);
/* How far it is from the pool: 0 for no change, and at most 2. */
double hs_parameter_change(const hs_parameter_t *self);

/* The founders' hs_pair_share_t, without lethal pairs. If `bred`, a moved gene's alleles are no
 * more common than living parents can make them. */
GArray *hs_parameter_rows(const hs_parameter_t *self, bool bred);

/* The rows in per cent, rounded to that many decimals, but with rare pairs kept to two digits. */
GArray *hs_rounded_rows(const hs_parameter_t *self, const GArray *rows, int decimals);

/* The locus of the alleles in these rows. */
hs_lumped_locus_t hs_rows_locus(const hs_gene_t *gene, const GArray *rows);
