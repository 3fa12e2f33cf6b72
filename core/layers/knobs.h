/* The per-copy values of a gene file, which it declares or writes inside its layers. */
#pragma once

#include "core/catalogue/gene.h"
#include "core/text/node.h"

#define HS_LAYER_FIELDS HS_NAMES("name", "masks", "op", "over", "emissive")

/* What the reader of layers needs to know of them. */
typedef struct {
    size_t num_named;               /* the gene's first values, which "$name" reaches */
    double ranges[HS_MAX_KNOBS][2]; /* as written, without a leg's spread */
    const hs_node_t *nodes[HS_MAX_KNOBS];
} hs_knobs_t;

/* Gives a gene file's gene its values: the declared knobs, then the inline ones. On the way
 * it takes the nulls out of the layers. */
bool hs_knobs_read(hs_knobs_t *self, hs_gene_t *gene, GError **error);
/* For a built-in gene, which has its values already. */
void hs_knobs_of_values(hs_knobs_t *self, const hs_gene_t *gene);
/* The value that a "$name" or an inline knob stands for, or -1. */
int hs_knobs_find(const hs_knobs_t *self, const hs_gene_t *gene, const hs_node_t *node,
                  GError **error);
