/* The eyes, which go on last and which no coat gene paints over. */
#pragma once

#include "core/coat/stack.h"

/* Whether hs_paint_eyes draws what this gene does to them. */
bool hs_eyes_draw(const hs_gene_t *gene);

void hs_paint_eyes(const hs_painter_t *painter, const hs_stack_t *stack, const hs_horse_t *horse,
                   hs_coat_t *coat);
