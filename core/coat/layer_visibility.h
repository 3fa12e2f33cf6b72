/* Whether a gene makes a difference that can be seen on one horse, and if not, why. */
#pragma once

#include "core/coat/stack.h"

/* The game's measure: a texel has moved if some channel differs by HS_CHANNEL_STEP, and a gene
 * shows if it moves HS_ENOUGH_TEXELS. */
enum { HS_CHANNEL_STEP = 16, HS_ENOUGH_TEXELS = 24 };

bool hs_texel_moved(hs_rgb_t a, hs_rgb_t b);

typedef struct {
    bool seen;
    /* If not: the gene that took it out of sight, or NULL if it did too little to what was under
     * it. */
    const hs_gene_t *hidden_by;
} hs_layer_visibility_t;

/* Room to paint a horse twice; one for each thread. */
typedef struct {
    hs_canvas_t with, without;
} hs_canvas_pair_t;

/* Paints the coat with and without the gene's layer. The eyes do not count. */
hs_layer_visibility_t hs_layer_visibility(const hs_painter_t *painter, const hs_subject_t *subject,
                                          const hs_gene_t *gene, hs_canvas_pair_t *canvases);
