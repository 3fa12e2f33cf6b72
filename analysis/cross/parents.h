/* What a mare and a stallion pass on, given what is known of them and the carrots that they ate. */
#pragma once

#include "analysis/odds/parts.h"
#include "core/horse/carrot.h"
#include "core/spelling/spelling.h"

typedef struct {
    const hs_reading_t *reading;
    const hs_carrots_t *carrots;
} hs_parent_t;

typedef struct {
    hs_odds_t *foals;
    double conceives; /* the parents' factor on the chance of a foal */
    /* By parent: the shares of the pairs at the genes that it was not fully read at, and maybe at
     * others. NULL if all is known. */
    hs_mixture_t *hidden[2];
} hs_union_t;

/* "dam" and "sire", the order of the arrays here. */
extern const char *const hs_parent_names[];

/* `pool` gives the odds of unread alleles, and may be NULL if there are none. Clear `self` either
 * way. */
bool hs_union_init(hs_union_t *self, const hs_catalogue_t *catalogue, const hs_parent_t parents[2],
                   const hs_pool_t *pool, GPtrArray *findings, GError **error);
void hs_union_clear(hs_union_t *self);

/* Whether the reading leaves an allele of the gene open. A stallion has only one X to read. */
bool hs_parent_hides(const hs_reading_t *reading, const hs_gene_t *gene, bool stallion);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_union_t, hs_union_clear)
