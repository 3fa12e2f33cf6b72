/* A gene as one question sees it: the alleles that neither selection nor the question tells apart
 * are lumped into one allele class. */
#pragma once

#include "core/horse/horse.h"
#include "sim/survival.h"

typedef struct {
    const hs_gene_t *gene;
    hs_health_mode_t mode;
    const GArray *survival; /* the herd's, if that reads this gene; else NULL */
    bool asked; /* else it is only followed because others hitchhike with its selection */
    size_t num_classes;
    hs_allele_t class_of[HS_MAX_ALLELES];  /* by allele */
    hs_allele_t allele_of[HS_MAX_ALLELES]; /* by class: its first allele */
} hs_lumped_locus_t;

static inline void
hs_mark_alleles(hs_pair_t pair, bool *possible)
{
    possible[hs_pair_allele(pair, 0)] = possible[hs_pair_allele(pair, 1)] = true;
}

/* Each of the `possible` alleles is a class of its own. */
void hs_lumped_init(hs_lumped_locus_t *self, const hs_gene_t *gene, const bool *possible,
                    hs_health_mode_t mode);

/* Joins the classes that neither selection nor any of `tests`, HS_RULE_PAIRS rules on this gene,
 * tells apart. `tests` may be NULL. */
void hs_lumped_lump(hs_lumped_locus_t *self, const GPtrArray *tests);

/* Whether the allele is possible, at a locus that has not been lumped. */
static inline bool
hs_lumped_has(const hs_lumped_locus_t *self, size_t allele)
{
    return self->allele_of[self->class_of[allele]] == allele;
}

/* Whether some pair is lethal or less fertile, or `survival` reads the gene. */
bool hs_lumped_is_selected(const hs_lumped_locus_t *self);

/* Pairs of classes are numbered by hs_pair. */
static inline size_t
hs_lumped_num_pairs(const hs_lumped_locus_t *self)
{
    return self->num_classes * (self->num_classes + 1) / 2;
}

/* The pair of classes that one of the gene's own pairs belongs to. */
hs_pair_t hs_lumped_pair_of(const hs_lumped_locus_t *self, hs_pair_t pair);
/* One of the gene's own pairs that belongs to a pair of classes. */
hs_pair_t hs_lumped_example(const hs_lumped_locus_t *self, hs_pair_t classes);

/* The pair of a foal that gets these classes; a colt gets no X from his sire. */
static inline hs_pair_t
hs_lumped_foal(const hs_lumped_locus_t *self, size_t from_dam, size_t from_sire, bool colt)
{
    if (colt && self->gene->sex_linked) {
        from_sire = self->class_of[self->gene->placeholder];
    }
    return hs_pair((unsigned) from_dam, (unsigned) from_sire);
}

/* The class passed on from a slot of a pair. A stallion passes his one X from both. */
size_t hs_lumped_passes(const hs_lumped_locus_t *self, hs_pair_t classes, int slot);

/* 1 or 0. */
double hs_lumped_lives(const hs_lumped_locus_t *self, hs_pair_t classes);
double hs_lumped_conception(const hs_lumped_locus_t *self, hs_pair_t classes);
