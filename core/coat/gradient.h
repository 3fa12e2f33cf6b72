/* Colours, and the one that each mixture of red and black pigment gives. */
#pragma once

#include <stdint.h>

typedef struct {
    uint8_t red, green, blue;
} hs_rgb_t;

/* Each channel runs from 0 to 255. */
typedef struct {
    float red, green, blue;
} hs_tint_t;

/* From 0xRRGGBB. */
static inline hs_tint_t
hs_hex(uint32_t hex)
{
    return (hs_tint_t){ (float) (hex >> 16), (float) (hex >> 8 & 255), (float) (hex & 255) };
}

/* The hue is in degrees, and wraps. */
hs_tint_t hs_hsl(float hue, float saturation, float lightness);

/* Both pigments run from 0 to 1. */
hs_tint_t hs_gradient(float red, float black);

hs_tint_t hs_tint_mix(hs_tint_t from, hs_tint_t to, float share);
