/* Horses or gametes as a weighted list of parts, within each of which the genes are independent.
 * A strain is such a part, and so are the foals of two strains. */
#pragma once

#include "analysis/odds/locus.h"
#include "core/pool/pool.h"

/* The most numbers that one mixture may hold. */
enum { HS_MAX_MIXTURE = 1 << 21 };

typedef enum { HS_GAMETES, HS_HORSES } hs_holds_t;

/* Reference-counted. */
typedef struct {
    size_t num_loci;
    hs_lumped_locus_t *loci;
    /* A part is its weight and then, from offsets[locus], the shares of that locus's classes or
     * pairs of classes. offsets[num_loci] is its length. */
    size_t *offsets;
    GArray *parts;
} hs_mixture_t;

/* Copies the loci. */
hs_mixture_t *hs_mixture_new(const hs_lumped_locus_t *loci, size_t num_loci, hs_holds_t holds);
hs_mixture_t *hs_mixture_ref(hs_mixture_t *self);
void hs_mixture_unref(hs_mixture_t *self);

static inline size_t
hs_mixture_width(const hs_mixture_t *self)
{
    return self->offsets[self->num_loci];
}

static inline double *
hs_mixture_part(const hs_mixture_t *self, size_t index)
{
    return (double *) (void *) self->parts->data + index * hs_mixture_width(self);
}

/* The gene's place among the loci, or their number if it has none. */
size_t hs_mixture_find(const hs_mixture_t *self, const hs_gene_t *gene);

/* Whether colts and fillies differ at some locus. */
bool hs_mixture_is_sex_linked(const hs_mixture_t *self);

/* Adds a part whose shares are all 0. The pointer lasts until the next is added. */
double *hs_mixture_add(hs_mixture_t *self, double weight);
/* Drops the parts without weight and scales the rest to a total of 1. Returns the old total. */
double hs_mixture_normalise(hs_mixture_t *self);
/* Joins equal parts. */
void hs_mixture_merge(hs_mixture_t *self);

/* Counts each of a locus's pairs factors[pair] times. Normalise afterwards. */
void hs_mixture_weigh(hs_mixture_t *self, size_t locus, const double *factors);
/* The same at every locus, and normalises. Returns the mean factor. */
double hs_mixture_select(hs_mixture_t *self,
                         double (*factor)(const hs_lumped_locus_t *, hs_pair_t));

/* What these horses pass on. */
hs_mixture_t *hs_mixture_gametes(const hs_mixture_t *self);
/* The foals of one sex, as conceived. */
hs_mixture_t *hs_mixture_mate(const hs_mixture_t *eggs, const hs_mixture_t *sperm, bool colts);
/* The same gametes at some of their loci, whose classes may have been lumped further. */
hs_mixture_t *hs_mixture_project(const hs_mixture_t *self, const hs_lumped_locus_t *loci,
                                 size_t num_loci);

/* A pool's founders of one sex, or NULL if that takes too many parts. */
hs_mixture_t *hs_mixture_founders(const hs_pool_t *pool, const hs_catalogue_t *catalogue,
                                  const hs_lumped_locus_t *loci, size_t num_loci, bool stallions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_mixture_t, hs_mixture_unref)
