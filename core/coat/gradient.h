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

static inline hs_rgb_t
hs_rgb(hs_tint_t tint)
{
    return (hs_rgb_t){ (uint8_t) (tint.red + 0.5F), (uint8_t) (tint.green + 0.5F),
                       (uint8_t) (tint.blue + 0.5F) };
}

/* A glow changes no colour in the game's daylight, so we show it as a brighter one. */
hs_tint_t hs_glowing(hs_tint_t tint);

/* The hue is in degrees, and wraps. */
hs_tint_t hs_hsl(float hue, float saturation, float lightness);

/* Both pigments run from 0 to 1. */
hs_tint_t hs_gradient(float red, float black);

hs_tint_t hs_tint_mix(hs_tint_t from, hs_tint_t to, float share);
