/* What a mare and a stallion pass on, given what is known of them and the carrots that they ate. */
#pragma once

#include "analysis/odds/exact.h"
#include "core/horse/carrot.h"
#include "core/spelling/description.h"

typedef struct {
    const hs_description_t *horse;
    const hs_carrots_t *carrots;
    bool otherwise_plain; /* its unnamed genes, even though the other parent needs a pool */
} hs_parent_input_t;

/* One parent on its way to gametes. */
typedef struct {
    const hs_carrots_t *carrots;
    bool stallion;
    hs_genotype_t *genotype; /* as given, and unread at the genes that the pool is to supply */
    hs_horse_t horse;        /* default/default where it hides something */
    hs_mixture_t *hidden; /* the shares of its pairs at the reading's genes; NULL if all is known */
    const hs_gene_t *mismatch; /* a gene at which it is like no founder of the pool, or NULL */
} hs_parent_t;

typedef struct {
    hs_odds_t *foals;
    double conceives; /* the parents' factor on the chance of a foal */
    hs_parent_t parents[2];
} hs_mating_t;

/* "dam" and "sire", the order of the arrays here. */
extern const char *const hs_parent_names[];

/* `pool` gives the odds of unread alleles and unnamed genes, and a look needs it. Without it, the
 * first are an error and the second plain. Clear `self` either way. */
bool hs_mating_init(hs_mating_t *self, const hs_catalogue_t *catalogue,
                    const hs_parent_input_t inputs[2], const hs_pool_t *pool, GPtrArray *findings,
                    GError **error);
void hs_mating_clear(hs_mating_t *self);

bool hs_parent_hides(const hs_parent_t *self, const hs_gene_t *gene);
/* Within a component, such as a strain, the genes that it hides are independent. */
size_t hs_parent_num_components(const hs_parent_t *self);
double hs_parent_weight(const hs_parent_t *self, size_t component);
/* The class that it passes on for slot 0 or 1, if it holds that pair. */
hs_allele_t hs_parent_passes(const hs_parent_t *self, const hs_lumped_locus_t *locus,
                             hs_pair_t pair, int slot);
/* Multiplies `conceives` by its factor. NULL if its carrots have too many outcomes. */
hs_mixture_t *hs_parent_gametes(const hs_parent_t *self, const hs_lumped_locus_t *loci,
                                size_t num_loci, double *conceives);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_mating_t, hs_mating_clear)
