/* Paints the layers of an outcome's recipe. */
#pragma once

#include "core/coat/layer.h"
#include "core/layers/recipe.h"

hs_brush_t hs_paint_recipe;

/* Paints one layer wherever it could land on a horse with the canvas's texels, whatever shapes its
 * masks happen to draw. */
void hs_paint_layer_at_most(hs_canvas_t *canvas, const hs_layer_t *turn, size_t place);
