/* Which alleles a herd can hold, and which of its genes are in linkage disequilibrium. All genes
 * assort freely, so only `survival`, and the way that founders or gametes are drawn, can associate
 * them. */
#pragma once

#include "analysis/odds/mixture.h"
#include "sim/model/possible.h"

typedef struct {
    hs_lumped_locus_t locus; /* a class for each allele that the herd can hold */
    bool selected;
    /* Its linkage block. Among horses of one sex, blocks are independent in every generation. */
    size_t block;
} hs_association_t;

/* Both return an entry for each gene, by index. Free with g_free. */

/* Strains, count groups and dependent tables associate genes. */
hs_association_t *hs_associations_of_pool(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                                          hs_health_mode_t mode);
/* The gametes have a locus for each gene, by index, and the same classes. */
hs_association_t *hs_associations_of_gametes(const hs_mixture_t *eggs, const hs_mixture_t *sperm);

/* Selects the genes that `survival` reads, and puts those of one entry in one block: selection on a
 * combination associates them. Borrows the list. */
void hs_associations_add_survival(hs_association_t *associations, const hs_catalogue_t *catalogue,
                                  const GArray *survival);

/* The pairs of those alleles, and what overwriting makes of the eyes. Free with g_free. */
hs_possible_pairs_t *hs_associations_possible(const hs_association_t *associations,
                                              const hs_catalogue_t *catalogue);

/* Where a strain's founders get a gene from. */
typedef struct {
    const hs_pair_table_t *table;  /* NULL for the default pair */
    const hs_count_group_t *group; /* if not NULL, only some founders draw from the table */
} hs_origin_t;

hs_origin_t hs_strain_origin(const hs_strain_t *strain, const hs_gene_t *gene);
/* Whether all strains get the gene in the same way. */
bool hs_strains_agree(const hs_pool_t *pool, const hs_gene_t *gene);
