/* A mask or op with the numbers that one horse gives it. */
#pragma once

#include "core/coat/layer.h"
#include "core/layers/recipe.h"

typedef struct {
    const hs_element_t *element;
    hs_arguments_t by_leg[HS_NUM_LEGS]; /* off the legs, the first */
    hs_outline_t *path;
} hs_binding_t;

/* The places of the layer in its recipe and of the mask in its layer make the seed of one that
 * names no seed knob. An op takes the first mask's place. */
void hs_binding_init(hs_binding_t *self, const hs_element_t *element, const hs_layer_t *turn,
                     size_t layer_place, size_t mask_place);
void hs_binding_clear(hs_binding_t *self);

static inline const hs_arguments_t *
hs_binding_at(const hs_binding_t *self, const hs_texel_t *texel)
{
    return &self->by_leg[texel->leg];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_binding_t, hs_binding_clear)
