/* Paints the layers of an outcome's recipe. */
#pragma once

#include "core/coat/layer.h"
#include "core/layers/recipe.h"

hs_brush_t hs_paint_recipe;
