/* The eyes, which go on last and which no coat gene paints over. */
#pragma once

#include "core/coat/camera.h"
#include "core/coat/layer.h"

/* Whether hs_paint_eyes draws what this gene does to them. */
bool hs_eyes_draw(const hs_gene_t *gene);

/* `horse` is any layer of a horse whose eye loci have been overwritten; see hs_layer_of. */
void hs_paint_eyes(const hs_layer_t *horse, const hs_mesh_t *body, hs_coat_t *coat);
