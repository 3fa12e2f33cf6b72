/* Mutation from one named allele to another. */
#pragma once

#include "core/catalogue/gene.h"

enum { HS_MAX_MUTATIONS = 10000 };

/* `rate` is the chance that a copy of `from` is passed on as `to`. */
typedef struct {
    hs_allele_t from, to;
    double rate;
} hs_mutation_t;

typedef struct {
    const hs_gene_t *gene;
    GArray *mutations; /* hs_mutation_t, in the order written */
} hs_mutating_gene_t;

/* The engine first marks a foal's copies of these genes, each with the chance `fastest`, and then
 * gives a marked copy its own share of that chance. So it need not look at the others. */
typedef struct hs_mutations {
    GArray *genes;    /* hs_mutating_gene_t */
    size_t count;     /* of all their mutations */
    double fastest;   /* the highest of the chances that a copy changes */
    GArray *unmarked; /* doubles: the chance that none of 0, 1, 2... copies is marked */
} hs_mutations_t;

hs_mutations_t *hs_mutations_new(void);
void hs_mutations_free(hs_mutations_t *self);
void hs_mutations_add(hs_mutations_t *self, const hs_gene_t *gene, hs_mutation_t mutation);
/* Fills `unmarked`, once all are added. */
void hs_mutations_finish(hs_mutations_t *self);

/* The chance that any of a foal's copies is marked. */
double hs_mutations_marked(const hs_mutations_t *self);

enum { HS_ANY_ALLELE = -1 };

/* The chance that a copy of `from` is passed on as `to`; either may be HS_ANY_ALLELE, and the rates
 * that fit are then summed. */
double hs_mutation_rate(const hs_mutations_t *self, const hs_gene_t *gene, int from, int to);
