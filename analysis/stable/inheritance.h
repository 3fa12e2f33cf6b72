/* A pedigree at some genes as a network: a variable for each pair and each gamete that is not
 * known, and for each founder's strain. */
#pragma once

#include "analysis/stable/evidence.h"

typedef struct {
    size_t num_horses; /* the first so many */
    bool no_strains;   /* each gene is drawn by itself */
    bool weigh_all;    /* the total is the chance of all the evidence, what is certain included */
} hs_network_scope_t;

typedef struct {
    hs_network_t *network;
    GPtrArray *genes;
    size_t slot_of[HS_MAX_GENES]; /* by gene index */
    hs_unknown_t *pairs;          /* by horse, then slot */
    GPtrArray *storage;
} hs_inheritance_t;

/* `genes` is one of hs_evidence_blocks. NULL if the evidence is seen to contradict itself. */
hs_inheritance_t *hs_inheritance_new(const hs_stable_evidence_t *evidence, const GPtrArray *genes,
                                     hs_network_scope_t extent);
void hs_inheritance_free(hs_inheritance_t *self);

static inline hs_unknown_t *
hs_inherited(const hs_inheritance_t *self, size_t horse, const hs_gene_t *gene)
{
    return &self->pairs[horse * self->genes->len + self->slot_of[gene->index]];
}

/* The allele that a parent with that pair passes on. Each of its pairs counts as often as it is
 * fertile, if `by_fertility`. Its values go in `alleles`, which has room for all. */
hs_unknown_t hs_add_gamete(hs_network_t *network, const hs_gene_t *gene, const hs_unknown_t *parent,
                           bool by_fertility, uint16_t *alleles);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_inheritance_t, hs_inheritance_free)
