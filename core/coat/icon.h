/* A gene's icon: the allele that changes most, on the first backdrop that gives it enough to show.
 */
#pragma once

#include "core/coat/stack.h"

typedef struct {
    const char *backdrop; /* its name among the catalogue's samples */
    hs_allele_t allele;   /* as a homozygote */
    size_t moved;         /* texels */
    hs_coat_t coat;
} hs_icon_t;

/* False if the gene shows on no backdrop, or costs too much to try. */
bool hs_icon_render(hs_icon_t *self, const hs_painter_t *painter, const hs_gene_t *gene);

/* How many texels differ enough to be told apart. */
size_t hs_coat_moved(const hs_coat_t *a, const hs_coat_t *b);
