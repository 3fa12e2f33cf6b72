/* A horse's phenotype as rules: its look, its size class and its health. Whatever names, counts or
 * judges a horse reads these. */
#pragma once

#include "core/catalogue/eyes.h"

/* Something that a horse can be: palomino, liver bay, tobiano. */
typedef struct {
    char *id;                    /* its name with hyphens; unique in the catalogue's look */
    char *name;                  /* in lower case */
    const hs_gene_t *gene;       /* NULL for a colour */
    const hs_outcome_t *outcome; /* that gives it */
    hs_rule_t *rule;             /* holds where it can be seen, not where it is only expressed */
    char *guarded_name;          /* of an eye; see hs_feature_name */
} hs_feature_t;

typedef enum {
    HS_FACET_COLOUR,
    HS_FACET_BIRTH_COLOUR, /* of a horse that greys */
    HS_FACET_SHADE,
    HS_FACET_MARKING,
    HS_FACET_EYE,
    HS_FACET_PART, /* a part or trail, or after it one respect of that part */
    HS_FACET_SIZE
} hs_facet_kind_t;

/* One respect in which horses differ. A horse has at most one of its features. */
typedef struct {
    hs_facet_kind_t kind;
    const hs_gene_t *gene; /* NULL for a colour */
    GArray *features;      /* hs_feature_t */
} hs_facet_t;

static inline const hs_facet_t *
hs_facet_at(const GPtrArray *facets, size_t index)
{
    return g_ptr_array_index(facets, index);
}

static inline const hs_feature_t *
hs_feature_at(const hs_facet_t *facet, size_t index)
{
    return &g_array_index(facet->features, hs_feature_t, index);
}

/* Whether it is one respect of a part, such as a horn's colour. */
static inline bool
hs_facet_describes_part(const hs_facet_t *self)
{
    return self->gene != NULL && self->gene->part_of != NULL;
}

/* Holds for a horse with none of the facet's features, that has any part which the facet describes.
 */
hs_rule_t *hs_facet_none(const hs_facet_t *self);

/* "red eyes", for one eye's feature. Free with g_free. */
char *hs_both_eyes_name(const hs_feature_t *self);

/* Its name among horses whose coats can overwrite these eye loci. There an eye is a feature only on
 * the other coats, and the name says so. */
const char *hs_feature_name(const hs_feature_t *self, const hs_eyes_t *eyes,
                            hs_eye_loci_t overwritten);

/* The catalogue's `look`, less some eye loci. Borrows the facets. */
GPtrArray *hs_look_facets(const hs_catalogue_t *catalogue, hs_eye_loci_t left_out);

/* Fills the catalogue's `white`, `healthy`, `look` and `size_class`, once it has its genes and
 * classes. */
bool hs_catalogue_add_phenotype(hs_catalogue_t *self, GError **error);
