/* The curves and seeded fields that every painter shapes its edges with. */
#pragma once

#include <math.h>

#include "core/coat/mesh.h"

static inline float
hs_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float
hs_max(float a, float b)
{
    return a > b ? a : b;
}

static inline float
hs_clamp(float t)
{
    return hs_min(hs_max(t, 0), 1);
}

static inline float
hs_mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

/* Smoothstep: 0 up to t = 0, 1 from t = 1, and flat at both ends. */
static inline float
hs_smooth(float t)
{
    t = hs_clamp(t);
    return t * t * (3 - 2 * t);
}

/* 1 at `centre`, 0 from `reach` away. */
static inline float
hs_hump(float t, float centre, float reach)
{
    return 1 - hs_smooth(fabsf(t - centre) / reach);
}

/* 1 up to `solid`, 0 from `end`. */
static inline float
hs_fade(float t, float solid, float end)
{
    return t <= solid ? 1 : t >= end ? 0 : 1 - hs_smooth((t - solid) / (end - solid));
}

static inline float
hs_length(float a, float b)
{
    return sqrtf(a * a + b * b);
}

static inline hs_point_t
hs_stretch(hs_point_t point, float x, float y, float z)
{
    return (hs_point_t){ point.x * x, point.y * y, point.z * z };
}

/* Large odd numbers, one for each axis. */
static const uint32_t HS_STEP_X = 0x9E3779B1, HS_STEP_Y = 0x85EBCA77, HS_STEP_Z = 0xC2B2AE3D;

/* A lattice reaches this far below 0. It is added to a coordinate so that truncation rounds down.
 */
enum { HS_NOISE_REACH = 256 };

static inline uint32_t
hs_scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 15) * 0x2C1B3C6D;
    return (bits ^ bits >> 13) * 0x297A2D39;
}

/* From 0 up to 1, and unrelated from one number to the next. */
float hs_hashed_share(uint32_t bits);

/* Value noise from 0 to 1, on a lattice with `frequency` points to the unit. */
float hs_noise(uint32_t seed, hs_point_t point, float frequency);

/* Noise with finer noise on it; `roughness` is the share of the finer. */
float hs_ragged_noise(uint32_t seed, hs_point_t point, float frequency, float roughness);

/* From 0 to 1, and unrelated from one texel to the next. */
float hs_grain(uint32_t seed, const hs_texel_t *texel);

/* The point of a jittered lattice that is nearest to a place. Distances are in spacings. */
typedef struct {
    float distance;
    float lot; /* from 0 to 1, the same all over the cell */
} hs_cell_t;

/* The lattice lies in the texel's face, so that no spot is buried inside the horse. */
hs_cell_t hs_cell(uint32_t seed, const hs_texel_t *texel, float spacing);

/* 1 on stripes that take the share `duty` of each whole step of `phase`, with soft edges. */
float hs_stripe(float phase, float duty);
