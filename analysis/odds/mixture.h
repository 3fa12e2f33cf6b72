/* Horses or gametes as a mixture distribution: a weighted list of components, within each of which
 * the genes are independent. A strain is such a component, and so are the foals of two strains. */
#pragma once

#include "analysis/odds/locus.h"

/* The most numbers that one mixture may hold. */
enum { HS_MAX_MIXTURE = 1 << 21 };

typedef enum { HS_GAMETES, HS_HORSES } hs_ploidy_t;
/* Foals before their lethal pairs act, or after. */
typedef enum { HS_CONCEIVED, HS_ALIVE } hs_stage_t;

/* Reference-counted. */
typedef struct {
    size_t num_loci;
    hs_lumped_locus_t *loci;
    /* A component is its weight and then, from offsets[locus], the shares of that locus's classes
     * or pairs of classes. offsets[num_loci] is its length. */
    size_t *offsets;
    GArray *components;
} hs_mixture_t;

/* Mares and stallions, or eggs and sperm. It holds a reference to each; they may be the same. */
typedef struct {
    hs_mixture_t *of[2];
} hs_by_sex_t;

/* Copies the loci. */
hs_mixture_t *hs_mixture_new(const hs_lumped_locus_t *loci, size_t num_loci, hs_ploidy_t ploidy);
void hs_mixture_unref(hs_mixture_t *self);
void hs_by_sex_clear(hs_by_sex_t *self);

static inline size_t
hs_mixture_width(const hs_mixture_t *self)
{
    return self->offsets[self->num_loci];
}

static inline double *
hs_mixture_at(const hs_mixture_t *self, size_t index)
{
    return (double *) (void *) self->components->data + index * hs_mixture_width(self);
}

/* The gene's place among the loci, or their number if it has none. */
size_t hs_mixture_find(const hs_mixture_t *self, const hs_gene_t *gene);

/* The share of a locus's pair in the whole mixture. */
double hs_mixture_marginal(const hs_mixture_t *self, size_t locus, size_t pair);

/* Whether colts and fillies differ at some locus. */
bool hs_mixture_is_sex_linked(const hs_mixture_t *self);

/* Adds a component whose shares are all 0. The pointer lasts until the next is added. */
double *hs_mixture_add(hs_mixture_t *self, double weight);
/* Drops the components without weight, scales the rest to a total of 1 and returns the old one. */
double hs_mixture_normalise(hs_mixture_t *self);
/* Joins equal components. */
void hs_mixture_merge(hs_mixture_t *self);

/* Counts each of a locus's pairs factors[pair] times. Normalise afterwards. */
void hs_mixture_weigh(hs_mixture_t *self, size_t locus, const double *factors);

/* What these horses pass on, each by its fertility. Takes them. */
hs_by_sex_t hs_mixture_gametes(hs_by_sex_t horses);
/* The fillies and colts of a random union of gametes. */
hs_by_sex_t hs_mixture_mate(const hs_mixture_t *eggs, const hs_mixture_t *sperm, hs_stage_t stage);
/* The same gametes at some of their loci, whose classes may have been lumped further. */
hs_mixture_t *hs_mixture_project(const hs_mixture_t *self, const hs_lumped_locus_t *loci,
                                 size_t num_loci);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_mixture_t, hs_mixture_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_by_sex_t, hs_by_sex_clear)
