/* The layers of one outcome, checked as the game's parser checks them. */
#pragma once

#include "core/layers/element.h"

typedef struct {
    GPtrArray *masks; /* hs_element_t; none for the whole horse */
    hs_element_t *op;
    bool over;
} hs_recipe_layer_t;

struct hs_recipe {
    GArray *layers;      /* hs_recipe_layer_t */
    float widest_spread; /* in units; 0 if no texel reads its neighbours */
    bool whitens;        /* it can leave hair without pigment */
    double cost;         /* see hs_element_type_t */
};

/* Gives the outcome its recipe, unless the layers would take too long to paint, or are a forgiven
 * file's and not understood. `one_dose` if all its pairs hold as many of the first allele. */
bool hs_recipe_read(const hs_layer_reader_t *reader, const hs_node_t *layers, bool one_dose,
                    hs_outcome_t *outcome);
void hs_recipe_free(hs_recipe_t *self);

/* Of painting each of its outcomes once. Above HS_MOST_GENE_COST, which is about a second, they are
 * not tried on coat after coat. */
enum { HS_MOST_GENE_COST = 100000 };
double hs_gene_paint_cost(const hs_gene_t *gene);

/* How many rows and columns of the sheet a mask's `spread` looks across, each way. */
static inline int
hs_spread_window(float spread)
{
    return (int) hs_min(ceilf(2 * spread) + 1, HS_SHEET_SIDE);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_recipe_t, hs_recipe_free)
